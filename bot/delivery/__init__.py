"""From the bot to Discord: what a step shows, the live messages, and the outbox."""
