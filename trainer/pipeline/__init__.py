"""The stages of training, one to a file. `training.py` runs them in order."""
