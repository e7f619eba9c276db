"""Words that must not be suggested lightly, by language. `filter.py` applies them."""
