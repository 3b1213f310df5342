"""Requests on the bot's own token, which unlike replies need permission and share one limit."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from datetime import timedelta
from functools import partial
from typing import Any

import discord

from bot.discord_api.components import message_fields
from bot.discord_api.fair_queue import FairQueue, Priority
from bot.discord_api.images import Images
from bot.discord_api.places import Place, cached_place, home_of, place_of
from bot.discord_api.reply import Reply
from bot.discord_api.requests import (
    Answer,
    NotPermitted,
    NotThere,
    RequestFailed,
    Route,
    TimedOut,
    kept_running,
    request,
)
from bot.rate_limit import RateLimit
from bot.timing import Timing
from bot.ui.card import Card
from rules.engine import Clock
from rules.model.phrases import _
from rules.model.refusals import NotAllowed
from rules.store import Home

MOST_LOOK_UPS = 100
PAGE = 100
"""How many messages Discord gives for one request."""
MOST_PAGES = 100

_MOST_UNANSWERED = 4


class Channels:
    def __init__(
        self, client: discord.Client, images: Images, clock: Clock, timing: Timing
    ) -> None:
        self._client = client
        self._images = images
        self._timeout = timing.timeout
        self._queue = FairQueue(timing.requests_a_second)
        self._look_ups = RateLimit(MOST_LOOK_UPS, timedelta(minutes=10), clock)
        self._pages = RateLimit(MOST_PAGES, timedelta(minutes=10), clock)
        self._unanswered: dict[asyncio.Future[Any], int] = {}

    def place(self, home: Home, channel: int, reply: Reply | None = None) -> Place:
        """What the bot can do in a channel: by the interaction if made there, else by the cache."""
        is_there = reply and reply.interaction.channel_id == channel
        return reply.place if reply and is_there else cached_place(self._client, home, channel)

    async def turn(self, place: Place, priority: Priority) -> None:
        """Wait until one request may be made in a place."""
        if place.is_reply_only:
            raise NotThere if place.lacks_the_bot else NotPermitted
        if list(self._unanswered.values()).count(place.id) >= _MOST_UNANSWERED:
            raise RequestFailed
        await self._queue.turn(place.server, priority)

    async def post(
        self, place: Place, game_id: int, card: Card, priority: Priority, nonce: str | None = None
    ) -> int:
        """Return the message's id. For a few minutes, the same `nonce` gives the same message."""
        await self.turn(place, priority)
        send: Any = partial(self._messageable(place).send, **{"nonce": nonce} if nonce else {})
        posted: discord.Message = await self._write(send, Route.POST, place, game_id, card)
        return posted.id

    async def edit(self, place: Place, message: int, game_id: int, card: Card) -> None:
        """Edit a message. The caller waits for its `turn` first, and only then draws the card."""
        edit = self._messageable(place).get_partial_message(message).edit
        await self._write(edit, Route.EDIT, place, game_id, card)

    async def edit_by_token(
        self, webhook: discord.Webhook, message: int, game_id: int, card: Card
    ) -> None:
        def send(shown: Card) -> Awaitable[object]:
            edit = webhook.edit_message(message, **message_fields(shown, game_id))
            return request(edit, Route.EDIT_ANSWER, card.kind, self._timeout)

        await self._images.send(card, send)

    async def delete(self, place: Place, message: int, kind: str) -> None:
        """Delete a message. The caller waits for its `turn` first."""
        deleting = self._messageable(place).get_partial_message(message).delete()
        await self._request(deleting, Route.DELETE, kind, place.id)

    async def delete_by_token(self, webhook: discord.Webhook, message: int, kind: str) -> None:
        await request(webhook.delete_message(message), Route.DELETE_ANSWER, kind, self._timeout)

    async def look_up(
        self, interaction: discord.Interaction, route: Route, gets: Sequence[Callable[[], Any]]
    ) -> list[Any]:
        """Run GET requests within a member's limit. A failed one gives its `RequestFailed`."""
        if not self._look_ups.take(interaction.user.id, len(gets)):
            raise NotAllowed(
                _(
                    "I look up at most {most} people and channels for you in ten minutes. Write "
                    "names in place of mentions, or try again later.",
                    most=MOST_LOOK_UPS,
                )
            )

        async def fetch(get: Callable[[], Awaitable[object]]) -> object:
            try:
                await self._queue.turn(home_of(interaction).server, Priority.PLAY)
                return await self._request(get(), route, "", interaction.channel_id or 0)
            except RequestFailed as failure:
                return failure

        return await asyncio.gather(*map(fetch, gets))

    async def page_after(
        self, interaction: discord.Interaction, after: int
    ) -> list[discord.Message]:
        """The next messages in a member's place, oldest first, within their limit."""
        if not self._pages.take(interaction.user.id):
            raise NotAllowed(
                _(
                    "I read at most {most} pages of {size} messages for you in ten minutes. "
                    "Nothing new was kept, so try again later.",
                    most=MOST_PAGES,
                    size=PAGE,
                )
            )
        place = place_of(interaction)

        async def read() -> list[discord.Message]:
            history = self._messageable(place).history(limit=PAGE, after=discord.Object(after))
            return [message async for message in history]

        await self._queue.turn(place.server, Priority.REMINDER)
        return await self._request(read(), Route.HISTORY, "", place.id)

    def _messageable(self, place: Place) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(place.id, guild_id=place.server)

    async def _write(
        self,
        write: Callable[..., Awaitable[Answer]],
        route: Route,
        place: Place,
        game_id: int,
        card: Card,
    ) -> Answer:
        def send(shown: Card) -> Awaitable[Answer]:
            pending = write(**message_fields(shown, game_id))
            return self._request(pending, route, card.kind, place.id)

        return await self._images.send(card, send)

    async def _request(
        self, pending: Awaitable[Answer], route: Route, kind: str, channel: int
    ) -> Answer:
        """Await a request with a timeout, but leave it running if it times out."""
        running = kept_running(pending)
        running.add_done_callback(lambda _: self._unanswered.pop(running, None))
        try:
            return await request(asyncio.shield(running), route, kind, self._timeout)
        except TimedOut as timeout:
            if not running.done():
                self._unanswered[running] = channel
            timeout.may_still_land = lambda: not running.done()
            raise
