"""From the files that people have to paragraphs of prose."""
