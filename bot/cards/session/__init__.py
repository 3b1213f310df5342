"""A session: its end, its corrections, its recap and its records."""
