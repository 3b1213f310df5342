"""SQLite: the store behind the engine, and everything else that is kept on disk."""
