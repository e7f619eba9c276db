"""The personal model's file."""
