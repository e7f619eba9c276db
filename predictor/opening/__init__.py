"""Opens what suggestions draw on: once for the process, and by the options of each writer."""
