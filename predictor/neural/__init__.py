"""The optional transformer. Nothing here imports its packages until one is installed."""
