"""The application's own emoji, which are uploaded once and then work in any server."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from importlib import resources

import discord

from bot.discord_api.requests import (
    FILE_TIMEOUT,
    Answer,
    RequestFailed,
    Route,
    kept_running,
    request,
)
from bot.ui.card import Card, lines

_BETWEEN_GROUPS = "\N{EN SPACE}"


def pictures() -> dict[str, bytes]:
    """The dice's PNGs by emoji name, which screen readers say. `scripts/draw` makes them."""
    files = (resources.files("bot.ui") / "pictures").iterdir()
    return {file.name.removesuffix(".png"): file.read_bytes() for file in files}


class Emoji:
    def __init__(self, client: discord.Client) -> None:
        self.known: dict[str, discord.Emoji] = {}
        self.is_complete = False
        self._client = client

    async def upload_missing(self) -> None:
        client = self._client
        with suppress(RequestFailed):
            theirs = await _request(client.fetch_application_emojis(), Route.EMOJI)
            self.known = {emoji.name: emoji for emoji in theirs}
            for name, image in sorted(pictures().items()):
                if name not in self.known:
                    upload = client.create_application_emoji(name=name, image=image)
                    self.known[name] = await _request(upload, Route.ADD_EMOJI)
            self.is_complete = True

    def shown_in(self, card: Card) -> Card:
        """The card with its pictures as emoji, or the same object if any emoji is missing."""
        if card.pictures is None:
            return card
        groups, _as_text, key = card.pictures
        if not groups or any(name not in self.known for group in groups for name in group):
            return card
        drawn = ("".join(str(self.known[name]) for name in group) for group in groups)
        return replace(card, head=lines(card.head, _BETWEEN_GROUPS.join(drawn), key), pictures=None)


async def _request(pending: Awaitable[Answer], route: Route) -> Answer:
    return await request(asyncio.shield(kept_running(pending)), route, "", FILE_TIMEOUT)
