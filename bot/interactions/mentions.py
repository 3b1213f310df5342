"""Discord sends a mention inside a text as a raw id. It is turned into a name as it comes in."""

import re
from contextlib import suppress
from typing import Any

import discord

from bot.discord_api.channels import Channels
from bot.discord_api.requests import RequestFailed, Route, request_or_abandon
from bot.ui.prose import EMOJI
from rules.model.base import find
from rules.model.phrases import _
from rules.store import Table

_MARKUP = re.compile(
    r"<(?P<kind>@!?|@&|#)(?P<id>[0-9]{1,20})>"
    r"|<a?(?P<named>:\w{2,32}:|/[\w -]{1,100}):?[0-9]{15,20}>"
)
_SHORTEST_ID = 15
_MOST_FETCHED = 5


class Mentions:
    """Finds names in what came with the interaction, the game and the cache, before it asks."""

    def __init__(
        self, interaction: discord.Interaction, channels: Channels, table: Table | None
    ) -> None:
        self._interaction = interaction
        self._channels = channels
        data: Any = interaction.data or {}
        self._resolved: dict[str, dict[str, Any]] = data.get("resolved") or {}
        seats = table.players.items() if table else ()
        players = ((account, find(table.game.everyone, p)) for account, p in seats if table)
        self._people = {account: player.name.text for account, player in players if player}
        self._people[interaction.user.id] = interaction.user.display_name
        for account, user in self._resolved.get("users", {}).items():
            self._meet(user, self._resolved.get("members", {}).get(account, {}))
        for post in self._resolved.get("messages", {}).values():
            for user in post.get("mentions", ()):
                self._meet(user, user.get("member", {}))
        self._fetched = 0

    def _meet(self, user: dict[str, Any], member: dict[str, Any]) -> None:
        name = member.get("nick") or user.get("global_name") or user["username"]
        self._people[int(user["id"])] = name

    @staticmethod
    def are_in(text: str) -> bool:
        return _MARKUP.search(text) is not None

    async def named(self, text: str, *, is_prose: bool) -> str:
        for found in _MARKUP.finditer(text):
            if found["kind"] in ("@", "@!") and len(found["id"]) >= _SHORTEST_ID:
                await self._fetch(int(found["id"]))
        keeps = EMOJI.fullmatch if is_prose else lambda _markup: False
        return _MARKUP.sub(lambda found: found[0] if keeps(found[0]) else self._name(found), text)

    async def _fetch(self, account: int) -> None:
        server = self._interaction.guild
        if server and account not in self._people and self._fetched < _MOST_FETCHED:
            self._fetched += 1
            await self._channels.take_turn()
            with suppress(RequestFailed):
                member = await request_or_abandon(server.fetch_member(account), Route.MEMBER, "")
                self._people[account] = member.display_name

    def _name(self, found: re.Match[str]) -> str:
        if found["named"]:  # An emoji or a command, which carries its name beside its id.
            return found["named"]
        if found["kind"] == "#":
            name, unknown = self._channel(found["id"]), _("a channel")
        elif found["kind"] == "@&":
            name, unknown = self._role(found["id"]), _("a role")
        else:
            name, unknown = self._people.get(int(found["id"])), _("someone")
        return name or (unknown if len(found["id"]) >= _SHORTEST_ID else found[0])

    def _role(self, role_id: str) -> str | None:
        if resolved := self._resolved.get("roles", {}).get(role_id):
            return str(resolved["name"])
        role = self._interaction.guild.get_role(int(role_id)) if self._interaction.guild else None
        return role.name if role else None

    def _channel(self, channel_id: str) -> str | None:
        """Typing an id must not reveal the name of a channel that its writer cannot see."""
        server, writer = self._interaction.guild, self._interaction.user
        channel = server.get_channel_or_thread(int(channel_id)) if server else None
        if channel is None or not isinstance(writer, discord.Member):
            resolved = self._resolved.get("channels", {}).get(channel_id)
            return f"#{resolved['name']}" if resolved else None
        is_hidden = isinstance(channel, discord.Thread) and channel.is_private()
        is_here = channel.id == self._interaction.channel_id
        may_see = is_here or (not is_hidden and channel.permissions_for(writer).view_channel)
        return f"#{channel.name}" if may_see else None
