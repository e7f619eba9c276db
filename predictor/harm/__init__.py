"""Words that must not be suggested lightly, by language. `predictor.filter` applies them."""
