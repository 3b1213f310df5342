"""The story: scenes, notes, loose ends, write-ups, recaps and the book."""
