"""The process around the bot: its settings, its log, its start and its stop."""
