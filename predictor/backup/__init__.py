"""Writes all that is the writer's own to one file, and merges such a file in."""
