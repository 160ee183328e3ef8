"""A user's file, read by its content, as words or as a table of attributes."""
