"""Says text aloud, offline, through other programs."""
