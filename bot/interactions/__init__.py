"""Talking to Discord: from an interaction to its handler, and from a card to a message."""
