"""Messages, forms and controls as plain data. Nothing here knows a subject of the game."""
