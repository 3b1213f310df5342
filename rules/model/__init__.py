"""What a game is made of: its state, events, texts, limits and refusals."""
