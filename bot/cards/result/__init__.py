"""A result: the dice as they fell, and the telling of it."""
