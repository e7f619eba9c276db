"""The Textual app: editor, probability panel and benchmark screen."""
