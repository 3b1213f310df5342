"""Calls to Discord may fail or hang, and a step that is committed stands either way."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import aiohttp
import discord

log = logging.getLogger(__name__)

Answer = TypeVar("Answer")

PATIENCE = 8.0
UPLOAD_PATIENCE = 120.0


_LATEST_LANDING = 30.0
_RUNNING: set[asyncio.Future[Any]] = set()


class Undelivered(Exception):
    """Discord refused a call, or did not answer in time."""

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


@dataclass(eq=False)
class TimedOut(Undelivered):
    may_still_land: Callable[[], bool]


async def deliver(call: Awaitable[Answer], patience: float = PATIENCE) -> Answer:
    """Make a call, and cancel it if it takes too long."""
    given_up_for_good = time.monotonic() + patience + _LATEST_LANDING
    return await _deliver(call, patience, lambda: time.monotonic() < given_up_for_good)


async def deliver_or_abandon(call: Awaitable[Answer]) -> Answer:
    """Make a call that is never cancelled, only no longer waited for.

    discord.py holds every call while one waits out a global rate limit, and only that one lets
    them go again.
    """
    running = asyncio.ensure_future(call)
    _RUNNING.add(running)
    running.add_done_callback(_forget)
    return await _deliver(asyncio.shield(running), PATIENCE, lambda: not running.done())


def _forget(call: asyncio.Future[Any]) -> None:
    _RUNNING.discard(call)
    if not call.cancelled():
        call.exception()  # Or asyncio would log it as never retrieved.


async def _deliver(
    call: Awaitable[Answer], patience: float, may_still_land: Callable[[], bool]
) -> Answer:
    try:
        async with asyncio.timeout(patience):
            return await call
    except (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError) as error:
        facts = {"error": type(error).__name__, "status": getattr(error, "status", None)}
        log.warning("a call to Discord failed", extra={"facts": facts})
        if isinstance(error, TimeoutError):
            raise TimedOut(may_still_land) from error
        raise Undelivered from error
