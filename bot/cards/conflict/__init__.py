"""A conflict: the intention, the votes and the gamble."""
