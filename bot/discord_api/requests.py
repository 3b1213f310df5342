"""A request to Discord may fail or hang, and a step that is committed stands either way."""

import asyncio
import logging
import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum
from typing import TypeVar

import aiohttp
import discord

log = logging.getLogger(__name__)

Answer = TypeVar("Answer")

FILE_TIMEOUT = 120.0
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE = 10003, 10008

_LATEST_LANDING = 30.0
_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
_FIELD_PATH = re.compile(r"^In ([\w.]+): ", re.MULTILINE | re.ASCII)


class Route(Enum):
    """As the log names them, with no id and no token."""

    ANSWER = "POST /interactions/*/callback"
    FOLLOW_UP = "POST /webhooks/*"
    EDIT_ANSWER = "PATCH /webhooks/*/messages/*"
    DELETE_ANSWER = "DELETE /webhooks/*/messages/*"
    POST = "POST /channels/*/messages"
    EDIT = "PATCH /channels/*/messages/*"
    DELETE = "DELETE /channels/*/messages/*"
    HISTORY = "GET /channels/*/messages"
    CHANNEL = "GET /channels/*"
    MEMBER = "GET /guilds/*/members/*"
    EMOJI = "GET /applications/*/emojis"
    ADD_EMOJI = "POST /applications/*/emojis"
    ATTACHMENT = "GET /attachments/*"


class RequestFailed(Exception):
    """Discord refused a request or did not answer in time, or it could not be made."""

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


class NotPermitted(RequestFailed):
    """The bot knows that it may not write there, and so has not tried."""


class NotThere(NotPermitted):
    """The place lacks the bot, so only an interaction will ever reach it."""


@dataclass(eq=False)
class TimedOut(RequestFailed):
    may_still_land: Callable[[], bool]


async def request(pending: Awaitable[Answer], route: Route, kind: str, seconds: float) -> Answer:
    """Await a request about a `kind` of card for this long, and log any failure."""
    try:
        async with asyncio.timeout(seconds):
            return await pending
    except _FAILURES as error:
        facts = {"route": route.value, "card": kind, **_facts_of(error)}
        log.warning("a call to Discord failed", extra={"facts": facts})
        if isinstance(error, TimeoutError):
            lost_for_good = time.monotonic() + _LATEST_LANDING
            raise TimedOut(lambda: time.monotonic() < lost_for_good) from error
        raise RequestFailed from error


def kept_running(pending: Awaitable[Answer]) -> asyncio.Future[Answer]:
    """Start a request that must outlive whoever waits for it, behind `asyncio.shield`.

    discord.py holds every request while one waits out a global rate limit, and if that one were
    cancelled it would hold them for good.
    """
    running = asyncio.ensure_future(pending)
    # Or asyncio would log a late failure as never retrieved.
    running.add_done_callback(lambda _: running.cancelled() or running.exception())
    return running


def _facts_of(error: BaseException) -> dict[str, object]:
    """What Discord answered, without its messages, which may quote a player."""
    if not isinstance(error, discord.HTTPException):
        return {"error": type(error).__name__}
    fields = _FIELD_PATH.findall(error.text)
    return {"status": error.status, "code": error.code, "fields": fields}
