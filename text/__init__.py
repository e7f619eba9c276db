"""What text is made of: tokens, paragraphs, capitals and languages. No model is involved."""
