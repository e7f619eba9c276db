"""The text on screen, and the find bar."""
