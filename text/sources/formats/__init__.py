"""A module for each format. Its `read` takes a `Document` and gives paragraphs of prose."""
