"""What one member may see and do in a server's channels.

The interaction decides wherever it speaks, and else the cache. A channel that Discord obfuscates
says nothing, and so is open only to administrators.
"""

from dataclasses import dataclass
from functools import partial

import discord
from discord.app_commands import AppCommandChannel, AppCommandThread

from bot.discord_api.channels import Channels
from bot.discord_api.places import (
    governing_channel,
    is_obfuscated,
    is_private_thread,
    may_send,
    public_parent,
)
from bot.discord_api.requests import UNKNOWN_CHANNEL, RequestFailed, Route

_Cached = discord.abc.GuildChannel | discord.Thread


@dataclass(frozen=True)
class Access:
    """One member's access to one channel or thread."""

    id: int
    may_view: bool
    may_manage: bool
    may_play: bool | None = None
    """Whether the member may send messages there, or None if Discord does not say."""
    is_gone: bool = False
    is_private_thread: bool = False
    parent: int | None = None
    governing: discord.abc.GuildChannel | None = None
    """The channel whose overwrites say who else can see it, if they are known."""


class MemberView:
    def __init__(self, interaction: discord.Interaction, channels: Channels) -> None:
        self._interaction = interaction
        self._channels = channels

    def chosen(self, option: AppCommandChannel | AppCommandThread) -> Access:
        return self._access(option.id, option, option.permissions)

    def known(self, channel: int) -> Access | None:
        """Access by the interaction or the cache, or None for a deleted or archived channel."""
        interaction = self._interaction
        if channel == interaction.channel_id:
            return self._access(channel, interaction.channel, interaction.permissions)
        cached = interaction.guild.get_channel_or_thread(channel) if interaction.guild else None
        return self._by_the_cache(cached) if cached else None

    def might_view(self, channel: int, parent: int | None) -> bool:
        known = self.known(channel) or self.known(parent or 0)
        return known.may_view if known else self.manages_the_server

    async def of(self, channel: int) -> Access:
        """Access to any channel, fetched if need be. Server managers may see a deleted one."""
        if known := self.known(channel):
            return known
        if (server := self._interaction.client.get_guild(self._interaction.guild_id or 0)) is None:
            return self._unknown(channel)
        fetch = partial(server.fetch_channel, channel)
        (found,) = await self._channels.look_up(self._interaction, Route.CHANNEL, [fetch])
        if not isinstance(found, RequestFailed):
            return self._by_the_cache(found)
        if found.code != UNKNOWN_CHANNEL:
            return self._unknown(channel)
        manages = self.manages_the_server
        return Access(channel, manages, manages, is_gone=True)

    @property
    def manages_the_server(self) -> bool:
        return self._in_the_server.manage_channels

    @property
    def _in_the_server(self) -> discord.Permissions:
        """The member's server-wide permissions. Without the bot, only an administrator's show."""
        if self._interaction.permissions.administrator:
            return discord.Permissions.all()
        return getattr(self._interaction.user, "guild_permissions", discord.Permissions.none())

    def _unknown(self, channel: int) -> Access:
        is_administrator = self._in_the_server.administrator
        return Access(channel, may_view=is_administrator, may_manage=is_administrator)

    def _by_the_cache(self, place: _Cached) -> Access:
        """Access by cached overwrites. A private thread's members are unknown, so it is closed."""
        governing, member = governing_channel(place), self._interaction.user
        if governing is None or is_obfuscated(governing) or isinstance(member, discord.User):
            return self._unknown(place.id)
        allowed = governing.permissions_for(member)
        is_closed = is_private_thread(place) and not allowed.manage_threads
        return self._access(place.id, place, discord.Permissions.none() if is_closed else allowed)

    def _access(self, channel: int, place: object, allowed: discord.Permissions) -> Access:
        server = self._interaction.guild
        governing = server.get_channel(getattr(place, "parent_id", channel)) if server else None
        return Access(
            channel,
            may_view=allowed.view_channel,
            may_manage=allowed.view_channel and allowed.manage_channels,
            may_play=allowed.view_channel and may_send(allowed, place),
            is_private_thread=is_private_thread(place),
            parent=public_parent(place),
            governing=None if governing is None or is_obfuscated(governing) else governing,
        )


def manages_the_place(interaction: discord.Interaction) -> bool:
    """A person manages their own direct messages with the bot. Nobody manages a group's."""
    if interaction.guild_id is None:
        return interaction.context.dm_channel
    return interaction.permissions.manage_channels


def shows_to_more(origin: Access, to: Access) -> bool:
    """Whether someone might see `to` who cannot see `origin`."""
    if origin.governing is None or origin.is_private_thread:
        return True
    let_in, kept_out = _viewers(origin.governing)
    if not kept_out and origin.governing.guild.default_role.permissions.view_channel:
        return False
    now_let_in, now_kept_out = _viewers(to.governing)
    return not (now_let_in <= let_in and kept_out <= now_kept_out)


def _viewers(channel: discord.abc.GuildChannel | None) -> tuple[set[int], set[int]]:
    """The roles and members that its overwrites let in, and those that they keep out."""
    said = {who.id: o.view_channel for who, o in channel.overwrites.items()} if channel else {}
    return {who for who in said if said[who]}, {who for who in said if said[who] is False}
