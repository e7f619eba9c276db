"""Where files live, and how they are read, written and locked safely."""
