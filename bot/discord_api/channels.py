"""Requests on the bot's own token, which unlike replies need permission and share one limit."""

import asyncio
import math
import time
from collections.abc import Awaitable

import discord

from bot.cards.table.access import Obstacle
from bot.discord_api.components import message_fields
from bot.discord_api.images import Images
from bot.discord_api.requests import RequestFailed, Route, request_or_abandon
from bot.ui.card import Card
from rules.store import Home, Table

# Discord allows 50 a second. A burst and a second's worth together stay under that.
_BURST, _A_SECOND = 8, 36


class NotPermitted(RequestFailed):
    """The bot knows that it may not write there, and so has not tried."""


class Channels:
    """Refused calls count towards a ban of the bot's address, so permission is checked first."""

    def __init__(self, client: discord.Client, images: Images) -> None:
        self._client = client
        self._images = images
        self._next_turn = -math.inf

    async def take_turn(self) -> None:
        now = time.monotonic()
        turn = max(self._next_turn, now - _BURST / _A_SECOND)
        self._next_turn = turn + 1 / _A_SECOND
        if turn > now:
            await asyncio.sleep(turn - now)

    async def post(
        self,
        table: Table,
        channel: int,
        card: Card,
        via: discord.Interaction | None,
        nonce: str | None = None,
    ) -> discord.Message:
        """For a few minutes, Discord takes no second message with the same `nonce`."""
        place = self.reach(table.home, channel, via)
        await self.take_turn()

        def send(shown: Card) -> Awaitable[discord.Message]:
            fields = message_fields(shown, table.id)
            if nonce:
                fields["nonce"] = nonce
            return request_or_abandon(place.send(**fields), Route.POST, card.kind)

        return await self._images.send(card, send)

    def reach(
        self, home: Home, channel: int, via: discord.Interaction | None
    ) -> discord.PartialMessageable:
        if via and via.channel_id == channel:
            may_write = _allows(
                via.app_permissions, in_thread=isinstance(via.channel, discord.Thread)
            )
        else:
            may_write = self._may_write(home, channel)
        if not may_write:
            raise NotPermitted
        return self._client.get_partial_messageable(channel, guild_id=home.server)

    def _may_write(self, home: Home, channel: int) -> bool:
        server = self._client.get_guild(home.server)
        if server is None or server.unavailable or server.me is None:
            raise RequestFailed
        place = server.get_channel_or_thread(channel)
        in_thread = place is None or isinstance(place, discord.Thread)
        parent = place.parent_id if isinstance(place, discord.Thread) else home.channel
        # An archived thread leaves the cache. If it is the game's home, only Discord can say.
        governing = server.get_channel(parent if in_thread else channel)
        return governing is None or _allows(
            governing.permissions_for(server.me), in_thread=in_thread
        )


def obstacle_in(interaction: discord.Interaction) -> Obstacle | None:
    """What keeps the bot from posting by itself where a command was used."""
    place, permissions = interaction.channel, interaction.app_permissions
    if not permissions.view_channel:
        return "hidden"
    if not _allows(permissions, in_thread=isinstance(place, discord.Thread)):
        return "muted"
    if isinstance(place, discord.Thread) and place.is_private() and not permissions.manage_threads:
        # The gateway tells the bot only of the private threads that it is in.
        return None if place.guild.get_thread(place.id) else "private_thread"
    return None


def _allows(permissions: discord.Permissions, *, in_thread: bool) -> bool:
    may_send = permissions.send_messages_in_threads if in_thread else permissions.send_messages
    return permissions.view_channel and may_send
