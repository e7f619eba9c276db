"""Which files are Markdown, for the editor and for reading sources alike."""

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".qmd", ".rmd")
