"""The text being written, and the counts of its short n-grams."""
