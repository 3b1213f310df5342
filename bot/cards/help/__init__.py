"""Help: what waits for a player, and how to play."""
