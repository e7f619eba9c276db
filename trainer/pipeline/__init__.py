"""The stages of training, a file each. `training.py` runs them in order."""
