"""Discord sends a mention inside a text as a raw id. It is turned into a name as it comes in."""

import re
from functools import partial
from typing import Any

import discord

from bot.discord_api.access import MemberView
from bot.discord_api.channels import Channels
from bot.discord_api.places import is_obfuscated
from bot.discord_api.requests import Route
from bot.interactions.terms import StartOver
from bot.ui.prose import EMOJI
from rules.model.base import find
from rules.model.phrases import _
from rules.store import Table

_MARKUP = re.compile(
    r"<(?P<kind>@!?|@&|#)(?P<id>[0-9]{1,20})>"
    r"|<a?(?P<named>:\w{2,32}:|/[\w -]{1,100}):?[0-9]{15,20}>"
)
_SHORTEST_ID = 15
_PROSE_FIELDS = ("text", "story", "summary")
"""The names, in forms and commands alike, of the texts that keep a server's emoji."""


class Mentions:
    """Finds names in what came with the interaction, the game and the cache."""

    def __init__(self, interaction: discord.Interaction, channels: Channels) -> None:
        self._interaction = interaction
        self._channels = channels
        data: Any = interaction.data or {}
        self._resolved: dict[str, dict[str, Any]] = data.get("resolved") or {}
        self._people: dict[int, str | None] = {}
        self.unknown: set[int] = set()
        """The people whose names only Discord has."""

    def named(self, field: str, text: str, table: Table | None) -> str:
        if not _MARKUP.search(text):
            return text
        self._people |= self._at_hand(table)
        keeps = EMOJI.fullmatch if field in _PROSE_FIELDS else lambda _markup: False
        return _MARKUP.sub(lambda found: found[0] if keeps(found[0]) else self._name(found), text)

    async def look_up(self) -> None:
        """Fetch the names of unknown members, and raise `StartOver` if there were any."""
        interaction, wanted, self.unknown = self._interaction, list(self.unknown), set()
        if wanted and (server := interaction.client.get_guild(interaction.guild_id or 0)):
            fetches = [partial(server.fetch_member, account) for account in wanted]
            members = await self._channels.look_up(interaction, Route.MEMBER, fetches)
            for account, member in zip(wanted, members, strict=True):
                self._people[account] = getattr(member, "display_name", None)
            raise StartOver

    def _at_hand(self, table: Table | None) -> dict[int, str]:
        seats = table.players.items() if table else ()
        players = ((account, find(table.game.everyone, p)) for account, p in seats if table)
        people = {account: player.name.text for account, player in players if player}
        people[self._interaction.user.id] = self._interaction.user.display_name
        members, posts = self._resolved.get("members", {}), self._resolved.get("messages", {})
        users = [
            *(
                (user, members.get(key, {}))
                for key, user in self._resolved.get("users", {}).items()
            ),
            *(
                (u, u.get("member", {}))
                for post in posts.values()
                for u in post.get("mentions", ())
            ),
        ]
        return people | {
            int(user["id"]): member.get("nick") or user.get("global_name") or user["username"]
            for user, member in users
        }

    def _name(self, found: re.Match[str]) -> str:
        if found["named"]:  # An emoji or a command, which carries its name beside its id.
            return found["named"]
        if found["kind"] == "#":
            name, unknown = self._channel(found["id"]), _("a channel")
        elif found["kind"] == "@&":
            name, unknown = self._role(found["id"]), _("a role")
        else:
            name, unknown = self._people.get(int(found["id"])), _("someone")
            if len(found["id"]) >= _SHORTEST_ID and int(found["id"]) not in self._people:
                self.unknown.add(int(found["id"]))
        return name or (unknown if len(found["id"]) >= _SHORTEST_ID else found[0])

    def _role(self, role_id: str) -> str | None:
        if resolved := self._resolved.get("roles", {}).get(role_id):
            return str(resolved["name"])
        role = self._interaction.guild.get_role(int(role_id)) if self._interaction.guild else None
        return role.name if role else None

    def _channel(self, channel_id: str) -> str | None:
        """A channel's name, only if the writer can see that channel."""
        interaction = self._interaction
        if resolved := self._resolved.get("channels", {}).get(channel_id):
            may_view = discord.Permissions(int(resolved.get("permissions") or 0)).view_channel
            return f"#{resolved['name']}" if may_view else None
        server, number = interaction.guild, int(channel_id)
        channel = server and server.get_channel_or_thread(number)
        if number == interaction.channel_id and channel is None:
            name = getattr(interaction.channel, "name", None)  # A direct message has none.
            return f"#{name}" if name else None
        access = MemberView(interaction, self._channels).known(number)
        is_named = channel and access and access.may_view and not is_obfuscated(channel)
        return f"#{channel.name}" if channel and is_named else None
