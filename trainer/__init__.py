"""Makes model files: by training on text, by importing them, or from built-in data."""
