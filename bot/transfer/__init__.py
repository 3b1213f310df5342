"""A game as a file: the export format, and the strict reading of it."""
