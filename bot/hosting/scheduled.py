"""What the bot does by the clock."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

import discord
from discord.ext import tasks

from bot.interactions.services import Services
from bot.storage.backups import back_up_daily, daily_backup

log = logging.getLogger(__name__)

_TICK = 15
_HOUR = 3600
_RUSH_OF_RECONNECTING = 120


@contextmanager
def _carrying_on(chore: str) -> Iterator[None]:
    try:
        yield
    except Exception:
        log.exception("a chore failed, and will be tried again", extra={"facts": {"chore": chore}})


class ScheduledChores:
    """Each chore runs by itself, so that neither a slow backup nor a slow edit holds up another."""

    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services
        self._running: dict[str, asyncio.Task[None]] = {}
        self._housekeeping_at = math.inf

    def start(self) -> None:
        if not self._tick.is_running():
            self._housekeeping_at = time.monotonic() + _RUSH_OF_RECONNECTING
            self._tick.start()
            self._begin("emoji", self._services.emoji.upload_missing)

    def stop(self) -> None:
        self._tick.cancel()
        for chore in self._running.values():
            chore.cancel()

    @tasks.loop(seconds=_TICK)
    async def _tick(self) -> None:
        services = self._services
        until_a_wait_ends = services.store.next_reminder_at - services.clock().timestamp()
        if until_a_wait_ends <= 0:
            self._begin("waits", self._end_waits)
        if services.reminding.has_some_to_send:
            self._begin("reminders", services.reminding.send)
        if services.store.has_rumours:
            self._begin("rumours", services.heralds.spread)
        if services.catch_up.has_work:
            self._begin("cards", services.catch_up.run)
        if services.eraser.has_work:
            self._begin("erasing", services.eraser.finish)
        if time.monotonic() >= self._housekeeping_at:
            self._housekeeping_at = time.monotonic() + _HOUR
            self._begin("housekeeping", self._keep_house)
        # No wait is shorter than a tick, so each is known in time to end it on the second.
        self._sleep_for(min(max(until_a_wait_ends, 1), _TICK))

    def _sleep_for(self, seconds: float) -> None:
        """discord.py plans ticks by the wall clock, so begin anew if that has jumped."""
        self._tick.change_interval(seconds=seconds)
        planned = self._tick.next_iteration
        if planned and abs((planned - discord.utils.utcnow()).total_seconds() - seconds) > _TICK:
            self._tick.restart()

    def _begin(self, chore: str, work: Callable[[], Awaitable[object]]) -> None:
        async def run() -> None:
            with _carrying_on(chore):
                await work()

        if chore not in self._running or self._running[chore].done():
            self._running[chore] = asyncio.create_task(run())

    async def _end_waits(self) -> None:
        reminding = self._services.reminding
        await reminding.end_waits()
        if reminding.has_some_to_send:
            self._begin("reminders", reminding.send)

    async def _keep_house(self) -> None:
        services, now = self._services, self._services.clock()
        if not services.emoji.is_complete:
            self._begin("emoji", services.emoji.upload_missing)
        with _carrying_on("pruning"):
            await services.retention.prune(now)
        with _carrying_on("removed servers"):
            # A server that is only unavailable is still among the client's.
            await services.retention.compare_servers((s.id for s in self._client.guilds), now)
            for game_id in await services.retention.abandoned_games(now):
                await services.delete_game(game_id)
        with _carrying_on("erasing"):
            await services.eraser.finish()
        if not daily_backup(services.database.path, now).exists():
            await asyncio.to_thread(back_up_daily, services.database.path, now)
            log.info("took the daily backup")
