"""State in, message out. Each subject owns its cards, its forms and its announcements."""
