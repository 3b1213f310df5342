"""What the bot does by the clock."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from functools import partial

import discord
from discord.ext import tasks

from bot.delivery.workers import Workers
from bot.interactions.companions import answers_to
from bot.interactions.services import Services
from bot.storage.backups import back_up_daily, daily_backup
from bot.storage.retention import abandoned_games
from bot.storage.unreadable import UnreadableGame
from rules.actions.waits import Remind
from rules.model.refusals import NoGame

log = logging.getLogger(__name__)

_HOUR = 3600
_CLOCK_JUMP = 15
_HOUSEKEEPING_DELAY = 120
_AFTER_A_FAULT = timedelta(minutes=5)


async def _logging_failure(chore: str, work: Callable[[], Awaitable[object]]) -> None:
    try:
        await work()
    except Exception:
        log.exception("a chore failed, and will be tried again", extra={"facts": {"chore": chore}})


class ScheduledChores:
    """Each chore runs by itself, so that neither a slow backup nor a slow edit holds up another."""

    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services
        self._running: dict[str, asyncio.Task[None]] = {}
        self._reminding = Workers("waits", self._remind)
        self._housekeeping_at = math.inf
        self._has_stopped = False

    def start(self) -> None:
        """Begin, once. The bot may become ready again, and even during its shutdown."""
        if not (self._has_stopped or self._tick.is_running()):
            self._housekeeping_at = time.monotonic() + _HOUSEKEEPING_DELAY
            self._tick.start()
            self._begin("emoji", self._services.emoji.upload_missing)

    def stop(self) -> None:
        self._has_stopped = True
        self._tick.cancel()
        self._reminding.cancel()
        for chore in self._running.values():
            chore.cancel()

    @tasks.loop()
    async def _tick(self) -> None:
        self._sleep_for(self.begin_what_is_due())

    def begin_what_is_due(self) -> float:
        """One tick. Returns the seconds until the next."""
        services = self._services
        until_a_wait_ends = services.store.next_reminder_at - services.clock().timestamp()
        if until_a_wait_ends <= 0:
            self._begin("waits", self._start_reminders)
        services.delivery.retry()
        if services.eraser.has_work:
            self._begin("erasing", services.eraser.finish)
        if time.monotonic() >= self._housekeeping_at:
            self._housekeeping_at = time.monotonic() + _HOUR
            self._begin("housekeeping", self._housekeeping)
        return min(max(until_a_wait_ends, 1), services.timing.tick)

    def _sleep_for(self, seconds: float) -> None:
        """Set the next tick. discord.py plans it by the wall clock, so restart if that jumped."""
        self._tick.change_interval(seconds=seconds)
        planned = self._tick.next_iteration
        if (
            planned
            and abs((planned - discord.utils.utcnow()).total_seconds() - seconds) > _CLOCK_JUMP
        ):
            self._tick.restart()

    def _begin(self, chore: str, work: Callable[[], Awaitable[object]]) -> None:
        if chore not in self._running or self._running[chore].done():
            self._running[chore] = asyncio.create_task(_logging_failure(chore, work))

    async def _start_reminders(self) -> None:
        self._reminding.start(await self._services.store.due_for_reminders(self._services.clock()))

    async def _remind(self, game_id: int) -> None:
        services = self._services
        try:
            outcome = await services.engine.act(game_id, None, Remind())
            answers = await answers_to(outcome, services.engine, services.jobs)
        except Exception as fault:
            await services.store.postpone_reminder(game_id, services.clock() + _AFTER_A_FAULT)
            if not isinstance(fault, NoGame | UnreadableGame):
                raise
        else:
            await services.delivery.show(outcome, answers=answers)

    async def _housekeeping(self) -> None:
        services, now = self._services, self._services.clock()
        if not services.emoji.is_complete:
            self._begin("emoji", services.emoji.upload_missing)
        await _logging_failure("pruning", partial(services.retention.prune, now))
        await _logging_failure("removed servers", partial(self._delete_abandoned_games, now))
        await _logging_failure("erasing", services.eraser.finish)
        if not daily_backup(services.database.path, now).exists():
            await asyncio.to_thread(back_up_daily, services.database.path, now)
            log.info("took the daily backup")

    async def _delete_abandoned_games(self, now: datetime) -> None:
        # A server that is only unavailable is still among the client's.
        await self._services.retention.compare_servers((s.id for s in self._client.guilds), now)
        for game_id in await self._services.jobs.look_up(partial(abandoned_games, now)):
            await self._services.delete_game(game_id)
