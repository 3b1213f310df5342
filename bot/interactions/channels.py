"""Posting and editing through a channel, which unlike a reply needs permission."""

from collections.abc import Awaitable

import discord

from bot.interactions.calls import Undelivered, deliver
from bot.interactions.layout import CardView
from bot.interactions.modals import mentions_of
from bot.storage.card_messages import Posted
from bot.ui.card import Card
from rules.store import Table


class Channels:
    """Refused calls count towards a ban of the bot's address, so permission is checked first."""

    def __init__(
        self, client: discord.Client, table: Table, via: discord.Interaction | None
    ) -> None:
        self._client = client
        self._table = table
        self._via = via

    async def post(self, channel: int, card: Card) -> int:
        view = CardView(card, self._table.id)
        sending = self._reach(channel).send(view=view, allowed_mentions=mentions_of(card))
        return (await self._deliver(sending)).id

    async def edit(self, posted: Posted, card: Card) -> None:
        message = self._reach(posted.channel).get_partial_message(posted.message)
        view = CardView(card, self._table.id)
        mentions = discord.AllowedMentions.none()
        await self._deliver(message.edit(view=view, allowed_mentions=mentions))

    async def _deliver(self, call: Awaitable[discord.Message]) -> discord.Message:
        try:
            return await deliver(call)
        except Undelivered as failure:
            if failure.timed_out:
                # discord.py stops every call while one waits out a global rate limit, and never
                # lets them go again if that one is cancelled.
                self._client.http._global_over.set()  # noqa: SLF001
            raise

    def _reach(self, channel: int) -> discord.PartialMessageable:
        if not self._may_write(channel):
            raise Undelivered
        return self._client.get_partial_messageable(channel, guild_id=self._table.home.server)

    def _may_write(self, channel: int) -> bool:
        if self._via and self._via.channel_id == channel:
            permissions = self._via.app_permissions
            is_thread = isinstance(self._via.channel, discord.Thread)
        else:
            server = self._client.get_guild(self._table.home.server)
            if server is None or server.me is None:
                return False
            # An archived thread is not in the cache, but it follows its game's channel.
            place = server.get_channel_or_thread(channel)
            is_thread = place is None or isinstance(place, discord.Thread)
            parent = (
                place.parent_id if isinstance(place, discord.Thread) else self._table.home.channel
            )
            if (governing := server.get_channel(parent if is_thread else channel)) is None:
                return False
            permissions = governing.permissions_for(server.me)
        may_send = permissions.send_messages_in_threads if is_thread else permissions.send_messages
        return permissions.view_channel and may_send
