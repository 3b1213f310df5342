"""Death's door: the stakes and the final roll."""
