"""From Discord to the bot: admission, routing, the context and error handling."""
