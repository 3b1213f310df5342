"""Requests to Discord may fail or hang, and a step that is committed stands either way."""

import asyncio
import logging
import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any, TypeVar

import aiohttp
import discord

log = logging.getLogger(__name__)

Answer = TypeVar("Answer")

PATIENCE = 8.0
UPLOAD_PATIENCE = 120.0


_LATEST_LANDING = 30.0
_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
_FIELD_PATH = re.compile(r"^In ([\w.]+): ", re.MULTILINE | re.ASCII)
_RUNNING: set[asyncio.Future[Any]] = set()


class Route(Enum):
    """As the log names them, with no id and no token."""

    ANSWER = "POST /interactions/*/callback"
    FOLLOW_UP = "POST /webhooks/*"
    EDIT_ANSWER = "PATCH /webhooks/*/messages/*"
    POST = "POST /channels/*/messages"
    EDIT = "PATCH /channels/*/messages/*"
    CHANNEL = "GET /channels/*"
    MEMBER = "GET /guilds/*/members/*"
    EMOJI = "GET /applications/*/emojis"
    ADD_EMOJI = "POST /applications/*/emojis"
    ATTACHMENT = "GET /attachments/*"


class RequestFailed(Exception):
    """Discord refused a request, or did not answer in time."""

    @property
    def status(self) -> int:
        """The HTTP status of Discord's answer, or 0 if none came."""
        return self.__cause__.status if isinstance(self.__cause__, discord.HTTPException) else 0

    @property
    def code(self) -> int:
        """Discord's own error code, or 0."""
        return self.__cause__.code if isinstance(self.__cause__, discord.HTTPException) else 0

    @property
    def is_refusal(self) -> bool:
        """Whether asking again would count towards a ban of the bot's address."""
        return 400 <= self.status < 500 and self.status != 429

    @property
    def may_have_landed(self) -> bool:
        """Whether a request went out, and no answer came back."""
        is_network = isinstance(self.__cause__, aiohttp.ClientError | OSError)
        return is_network and not isinstance(self.__cause__, aiohttp.ClientConnectorError)


@dataclass(eq=False)
class TimedOut(RequestFailed):
    may_still_land: Callable[[], bool]
    running: asyncio.Future[Any] | None = None
    """The request itself, if it was left running."""


def facts_of(error: BaseException) -> dict[str, object]:
    """What Discord answered, without its messages, which may quote a player."""
    if not isinstance(error, discord.HTTPException):
        return {"error": type(error).__name__}
    fields = _FIELD_PATH.findall(error.text)
    return {"status": error.status, "code": error.code, "fields": fields}


async def request(
    pending: Awaitable[Answer], route: Route, kind: str, patience: float = PATIENCE
) -> Answer:
    """Make a request about a `kind` of card, and cancel it if it takes too long."""
    lost_for_good = time.monotonic() + patience + _LATEST_LANDING
    return await _request(pending, route, kind, patience, lambda: time.monotonic() < lost_for_good)


async def request_or_abandon(pending: Awaitable[Answer], route: Route, kind: str) -> Answer:
    """Make a request that is never cancelled, only no longer waited for.

    discord.py holds every request while one waits out a global rate limit, and only that one lets
    them go again.
    """
    running = asyncio.ensure_future(pending)
    _RUNNING.add(running)
    running.add_done_callback(_forget)
    try:
        return await _request(
            asyncio.shield(running), route, kind, PATIENCE, lambda: not running.done()
        )
    except TimedOut as timeout:
        timeout.running = running
        raise


async def outcome_of(delivery: Awaitable[Answer]) -> Answer:
    """Wait for a request even if it is abandoned, to learn what became of it."""
    try:
        return await delivery
    except TimedOut as timeout:
        if timeout.running is None:
            raise
        try:
            late: Answer = await asyncio.shield(timeout.running)
        except _FAILURES as error:
            raise RequestFailed from error
        return late


def _forget(running: asyncio.Future[Any]) -> None:
    _RUNNING.discard(running)
    if not running.cancelled():
        running.exception()  # Or asyncio would log it as never retrieved.


async def _request(
    pending: Awaitable[Answer],
    route: Route,
    kind: str,
    patience: float,
    may_still_land: Callable[[], bool],
) -> Answer:
    try:
        async with asyncio.timeout(patience):
            return await pending
    except _FAILURES as error:
        facts = {"route": route.value, "card": kind, **facts_of(error)}
        log.warning("a call to Discord failed", extra={"facts": facts})
        if isinstance(error, TimeoutError):
            raise TimedOut(may_still_land) from error
        raise RequestFailed from error
