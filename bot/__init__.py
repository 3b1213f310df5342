"""The Discord bot. Its public interface is `bot.app.create_bot` and the `poolaris` command."""
