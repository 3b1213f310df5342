"""The one line that the bot says on joining a server."""

from contextlib import suppress

import discord

from bot.cards.table.welcome import greeting_line
from bot.discord_api.fair_queue import Priority
from bot.discord_api.requests import RequestFailed
from bot.interactions.services import Services
from bot.locales import language
from rules.model.phrases import speaking
from rules.store import Home


async def greet(services: Services, server: discord.Guild, root_command: int) -> None:
    """Post the greeting in the server's system channel, if permitted. It is not retried."""
    if (channel := server.system_channel) is None:
        return
    with speaking(language(services.language_for(server.preferred_locale))):
        card = greeting_line(f"</poolaris start:{root_command}>")
    with suppress(RequestFailed):
        place = services.channels.place(Home(server.id, channel.id), channel.id)
        await services.channels.post(place, 0, card, Priority.REMINDER)
