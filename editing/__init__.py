"""Editing with suggestions, without a screen. It starts at `session.Session`."""
