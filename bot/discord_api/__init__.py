"""Discord's API: requests and their fair share, places and permissions, components and emoji."""
