"""Requests on the bot's own token, which unlike replies need permission and share one limit."""

import asyncio
import math
import time
from collections.abc import Awaitable

import discord

from bot.interactions.calls import Route, Undelivered, deliver_or_abandon
from bot.interactions.layout import message_fields
from bot.interactions.portraits import Portraits
from bot.ui.card import Card
from rules.store import Home, Table

# Discord allows 50 a second. A burst and a second's worth together stay under that.
_BURST, _A_SECOND = 8, 36


class Channels:
    """Refused calls count towards a ban of the bot's address, so permission is checked first."""

    def __init__(self, client: discord.Client, portraits: Portraits) -> None:
        self._client = client
        self._portraits = portraits
        self._next_turn = -math.inf

    async def take_turn(self) -> None:
        now = time.monotonic()
        turn = max(self._next_turn, now - _BURST / _A_SECOND)
        self._next_turn = turn + 1 / _A_SECOND
        if turn > now:
            await asyncio.sleep(turn - now)

    async def post(
        self, table: Table, channel: int, card: Card, via: discord.Interaction | None
    ) -> int:
        place = self.reach(table.home, channel, via)
        await self.take_turn()

        def send(shown: Card) -> Awaitable[discord.Message]:
            return deliver_or_abandon(
                place.send(**message_fields(shown, table.id)), Route.POST, card.kind
            )

        return (await self._portraits.send(card, send)).id

    def reach(
        self, home: Home, channel: int, via: discord.Interaction | None
    ) -> discord.PartialMessageable:
        if not self._may_write(home, channel, via):
            raise Undelivered
        return self._client.get_partial_messageable(channel, guild_id=home.server)

    def _may_write(self, home: Home, channel: int, via: discord.Interaction | None) -> bool:
        if via and via.channel_id == channel:
            permissions = via.app_permissions
            is_thread = isinstance(via.channel, discord.Thread)
        else:
            server = self._client.get_guild(home.server)
            if server is None or server.me is None:
                return False
            # An archived thread is not in the cache, but it follows its game's channel.
            place = server.get_channel_or_thread(channel)
            is_thread = place is None or isinstance(place, discord.Thread)
            parent = place.parent_id if isinstance(place, discord.Thread) else home.channel
            if (governing := server.get_channel(parent if is_thread else channel)) is None:
                return False
            permissions = governing.permissions_for(server.me)
        may_send = permissions.send_messages_in_threads if is_thread else permissions.send_messages
        return permissions.view_channel and may_send
