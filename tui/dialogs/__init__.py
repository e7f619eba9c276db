"""Questions to the writer, and the commands that ask them."""
