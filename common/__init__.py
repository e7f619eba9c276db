"""Private, offline predictive typing. The library starts at `ngram_tui.predictor.Predictor`."""
