"""State in, message out. Nothing here does I/O or imports discord."""
