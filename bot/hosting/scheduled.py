"""What the bot does by the clock."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager

import discord
from discord.ext import tasks

from bot.interactions.services import Services
from bot.storage.backups import back_up_daily, daily_backup
from rules.actions.waits import Remind

log = logging.getLogger(__name__)

_TICK = 15


@contextmanager
def _carrying_on(chore: str) -> Iterator[None]:
    try:
        yield
    except Exception:
        log.exception("a chore failed, and will be tried again", extra={"facts": {"chore": chore}})


class ScheduledChores:
    """Three jobs apart, so that neither a slow backup nor a slow edit holds up a reminder."""

    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services
        self._catching_up: asyncio.Task[None] | None = None

    def start(self) -> None:
        for loop in (self._tick, self._keep_house):
            if not loop.is_running():
                loop.start()

    def stop(self) -> None:
        self._tick.cancel()
        self._keep_house.cancel()
        if self._catching_up:
            self._catching_up.cancel()

    @tasks.loop(seconds=_TICK)
    async def _tick(self) -> None:
        services = self._services
        is_idle = self._catching_up is None or self._catching_up.done()
        if is_idle and services.catch_up.has_work:
            self._catching_up = asyncio.create_task(self._catch_up())
        began = services.clock()
        with _carrying_on("reminders"):
            for game_id in await services.store.due_for_reminders(began):
                with _carrying_on("a reminder"):
                    # Committed before it is sent, so a crash may lose one but never repeats it.
                    await services.play_unasked(game_id, None, Remind())
        # No wait is shorter than a tick, so each is known in time to end it on the second.
        until_next = services.store.next_reminder_at - began.timestamp()
        self._tick.change_interval(seconds=min(max(until_next, 1), _TICK))

    async def _catch_up(self) -> None:
        with _carrying_on("cards"):
            await self._services.catch_up.run()

    @tasks.loop(minutes=1)
    async def _keep_house(self) -> None:
        """First two minutes after the start, when the rush of reconnecting is over, then hourly."""
        if self._keep_house.current_loop % 60 != 2:
            return
        services, now = self._services, self._services.clock()
        with _carrying_on("pruning"):
            await services.retention.prune(now)
        with _carrying_on("removed servers"):
            # A server that is only unavailable is still among the client's.
            await services.retention.compare_servers((s.id for s in self._client.guilds), now)
            for game_id in await services.retention.abandoned_games(now):
                await services.delete_game(game_id)
        backup_due = not daily_backup(services.database.path, now).exists()
        with _carrying_on("erasing"):
            await services.eraser.finish(however_large=backup_due)
        if backup_due:
            with _carrying_on("the daily backup"):
                await asyncio.to_thread(back_up_daily, services.database.path, now)
                log.info("took the daily backup")
