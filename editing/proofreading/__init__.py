"""Finds doubtful words and better readings of sentences while a text is written, with no screen."""
