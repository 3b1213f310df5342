"""Calls to Discord may fail or hang, and a step that is committed stands either way."""

import asyncio
import logging
from collections.abc import Awaitable
from typing import TypeVar

import aiohttp
import discord

log = logging.getLogger(__name__)

Answer = TypeVar("Answer")

PATIENCE = 8.0
UPLOAD_PATIENCE = 120.0


class Undelivered(Exception):
    """Discord refused a call, or did not answer in time."""

    @property
    def timed_out(self) -> bool:
        return isinstance(self.__cause__, TimeoutError)

    @property
    def code(self) -> int:
        """Discord's own error code, or 0."""
        return self.__cause__.code if isinstance(self.__cause__, discord.HTTPException) else 0


async def deliver(call: Awaitable[Answer], patience: float = PATIENCE) -> Answer:
    try:
        async with asyncio.timeout(patience):
            return await call
    except (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError) as error:
        facts = {"error": type(error).__name__, "status": getattr(error, "status", None)}
        log.warning("a call to Discord failed", extra={"facts": facts})
        raise Undelivered from error
