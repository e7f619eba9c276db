"""The benchmark screen and its tabs."""
