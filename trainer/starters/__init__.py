"""Builds the starters and the demo model, which need no text from the user."""
