"""The process around the bot: its settings, its log, its chores, its start and its stop."""
