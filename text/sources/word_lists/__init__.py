"""Reads the word lists and shortcuts that other keyboards and spelling checkers keep."""
