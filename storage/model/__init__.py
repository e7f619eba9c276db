"""The model file: its schema, its keys, and reading and writing it."""
