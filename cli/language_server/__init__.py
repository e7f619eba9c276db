"""Serves suggestions to other editors, over the Language Server Protocol."""
