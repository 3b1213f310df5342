"""What one member may see and do in a server's other channels."""

from dataclasses import dataclass

import discord

from bot.discord_api.channels import Channels
from bot.discord_api.requests import RequestFailed, Route, request_or_abandon

Place = discord.abc.GuildChannel | discord.Thread

_UNKNOWN_CHANNEL = 10003


@dataclass(frozen=True)
class Access:
    place: Place | None
    may_view: bool
    may_manage: bool
    is_gone: bool = False


class Places:
    def __init__(self, interaction: discord.Interaction, channels: Channels) -> None:
        assert interaction.guild is not None
        assert isinstance(interaction.user, discord.Member)
        self._server, self._member = interaction.guild, interaction.user
        self._here = interaction.channel
        self._channels = channels

    def cached(self, channel: int) -> Place | None:
        if isinstance(self._here, Place) and self._here.id == channel:
            return self._here
        return self._server.get_channel_or_thread(channel)

    def might_view(self, channel: int, parent: int | None) -> bool:
        """With no request. A channel that is not cached is gone, or is an archived thread."""
        if place := self.cached(channel) or self.cached(parent or 0):
            return self._permissions(place).view_channel
        return self._member.guild_permissions.manage_channels

    async def access(self, channel: int) -> Access:
        """The server's own managers answer for a channel that is gone."""
        if (place := self.cached(channel)) is None:
            await self._channels.take_turn()
            try:
                place = await request_or_abandon(
                    self._server.fetch_channel(channel), Route.CHANNEL, ""
                )
            except RequestFailed as failure:
                is_gone, theirs = failure.code == _UNKNOWN_CHANNEL, self._member.guild_permissions
                may = theirs.manage_channels if is_gone else theirs.administrator
                return Access(None, may, may, is_gone)
        allowed = self._permissions(place)
        return Access(place, allowed.view_channel, allowed.view_channel and allowed.manage_channels)

    def may_play_in(self, place: Place) -> bool:
        allowed = self._permissions(place)
        is_thread = isinstance(place, discord.Thread)
        may_write = allowed.send_messages_in_threads if is_thread else allowed.send_messages
        return allowed.view_channel and may_write

    def _permissions(self, place: Place) -> discord.Permissions:
        """A thread has its channel's. A private one's members are not known, except here."""
        if (channel := _governing(place)) is None:
            return discord.Permissions.none()
        allowed = channel.permissions_for(self._member)
        is_shut = _is_private(place) and not allowed.manage_threads and place != self._here
        return discord.Permissions.none() if is_shut else allowed


def shows_to_more(origin: Place | None, to: Place) -> bool:
    """Whether someone might see `to` who cannot see `origin`."""
    if origin is None or _is_private(origin):
        return True
    (let_in, kept_out), (now_let_in, now_kept_out) = _viewers(origin), _viewers(to)
    is_open_to_all = not kept_out and origin.guild.default_role.permissions.view_channel
    return not is_open_to_all and not (now_let_in <= let_in and kept_out <= now_kept_out)


def _viewers(place: Place) -> tuple[set[int], set[int]]:
    """The roles and members that its overwrites let in, and those that they keep out."""
    channel = _governing(place)
    said = {who.id: o.view_channel for who, o in channel.overwrites.items()} if channel else {}
    return {who for who in said if said[who]}, {who for who in said if said[who] is False}


def _governing(place: Place) -> discord.abc.GuildChannel | None:
    return place.parent if isinstance(place, discord.Thread) else place


def _is_private(place: Place) -> bool:
    return isinstance(place, discord.Thread) and place.is_private()
