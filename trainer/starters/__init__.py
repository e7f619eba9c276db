"""The models that need no corpus."""
