"""A character: the draft, the sheet and the Traits."""
