"""The candidates, and why they were offered."""
