"""Long work, kept off the event loop and off the writer."""
