"""What is learned from the writer."""
