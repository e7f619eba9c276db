"""A module for each format. Its `read` takes a `SourceDocument` and gives paragraphs of prose."""
