"""The table as a whole: seats, settings, the start and the end."""
