"""What the companions do and say. They keep no memory: each move follows from the game."""
