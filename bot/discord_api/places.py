"""What the bot can do in a channel or thread.

Refused requests count towards a ban of the bot's address, so this is asked before each.
"""

from dataclasses import dataclass

import discord

from bot.cards.table.access import Obstacle
from bot.discord_api.requests import RequestFailed
from rules.store import Home


@dataclass(frozen=True)
class Place:
    server: int
    id: int
    obstacle: Obstacle | None

    @property
    def is_reply_only(self) -> bool:
        """Whether the bot can only answer interactions here, and neither post nor edit later.

        An archived private thread looks like one that lacks the bot, so Discord is left to say.
        """
        return self.obstacle not in (None, "private_thread")

    @property
    def lacks_the_bot(self) -> bool:
        """Whether only the commands are here, so that no change of permissions would help."""
        return self.obstacle in ("no_server", "not_in_server")


def home_of(interaction: discord.Interaction) -> Home:
    server, channel = interaction.guild_id, interaction.channel_id or 0
    return Home(server, channel) if server else Home.outside_servers(channel)


def place_of(interaction: discord.Interaction) -> Place:
    """The interaction's place, by its own permissions, which hold even for a hidden channel."""
    channel, permissions = interaction.channel, interaction.app_permissions
    home = home_of(interaction)
    if (server := interaction.client.get_guild(home.server)) is None:
        return _without_the_bot(home, home.channel)
    obstacle = _obstacle(permissions, channel)
    is_closed = is_private_thread(channel) and not permissions.manage_threads
    # The gateway tells the bot only of the private threads that it is in.
    if is_closed and not server.get_thread(home.channel):
        obstacle = obstacle or "private_thread"
    return Place(*home, obstacle)


def cached_place(client: discord.Client, home: Home, channel: int) -> Place:
    """One of a game's places, by the gateway's cache. Raises while its server is unavailable."""
    if (server := client.get_guild(home.server)) is None:
        return _without_the_bot(home, channel)
    if server.unavailable or server.me is None:
        raise RequestFailed
    cached = server.get_channel_or_thread(channel)
    # An archived thread leaves the cache. If it is the game's home, only Discord can say.
    governing = governing_channel(cached) if cached else server.get_channel(home.channel)
    obstacle = _obstacle(governing.permissions_for(server.me), cached) if governing else None
    return Place(home.server, channel, obstacle)


def _without_the_bot(home: Home, channel: int) -> Place:
    return Place(home.server, channel, "not_in_server" if home.is_in_a_server else "no_server")


def governing_channel(
    place: discord.abc.GuildChannel | discord.Thread,
) -> discord.abc.GuildChannel | None:
    """The channel whose permissions apply here: a thread's parent, or the channel itself."""
    return place.parent if isinstance(place, discord.Thread) else place


def is_private_thread(channel: object) -> bool:
    return getattr(channel, "type", None) is discord.ChannelType.private_thread


def public_parent(channel: object) -> int | None:
    """The channel of a public thread, whose viewers can see it and whose game it plays."""
    return None if is_private_thread(channel) else getattr(channel, "parent_id", None)


def is_obfuscated(channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    """Whether Discord hides its name and permissions, as the bot may not view it.

    discord.py does not read a channel's flags, so the name that comes with that flag has to do.
    """
    return channel.name == "___hidden___"


def may_send(permissions: discord.Permissions, channel: object) -> bool:
    """Whether these permissions allow posting. An unknown channel counts as a thread."""
    in_thread = channel is None or hasattr(channel, "parent_id")
    return permissions.send_messages_in_threads if in_thread else permissions.send_messages


def _obstacle(permissions: discord.Permissions, channel: object) -> Obstacle | None:
    if not permissions.view_channel:
        return "hidden"
    if not may_send(permissions, channel):
        return "muted"
    is_voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    return "no_connect" if is_voice and not permissions.connect else None
