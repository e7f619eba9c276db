"""Finds what a writer meant from what they typed, by one noisy channel for every kind of slip."""
