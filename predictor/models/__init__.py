"""Opens model files, and finds the starter that goes with one."""
