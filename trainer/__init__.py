"""Sources to tokens to counts to fitted parameters to a model file."""
