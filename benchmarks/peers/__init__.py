"""Other predictors behind the protocol of `benchmarks.score`. Each runs in a Python of its own."""
