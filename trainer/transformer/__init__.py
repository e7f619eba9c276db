"""Installs the transformer: downloads it, converts it and tries it."""
