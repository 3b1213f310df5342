"""A session: its end, and its corrections."""
