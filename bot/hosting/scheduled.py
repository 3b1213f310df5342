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


@contextmanager
def _carrying_on(chore: str) -> Iterator[None]:
    try:
        yield
    except Exception:
        log.exception("a chore failed, and will be tried again", extra={"facts": {"chore": chore}})


class ScheduledChores:
    """Two loops, so that a slow backup never holds up a reminder."""

    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services

    def start(self) -> None:
        for loop in (self._remind, self._keep_house):
            if not loop.is_running():
                loop.start()

    def stop(self) -> None:
        self._remind.cancel()
        self._keep_house.cancel()

    @tasks.loop(minutes=1)
    async def _remind(self) -> None:
        services = self._services
        with _carrying_on("reminders"):
            for game_id in await services.store.due_for_reminders(services.clock()):
                with _carrying_on("a reminder"):
                    # Committed before it is sent, so a crash may lose one but never repeats it.
                    outcome = await services.engine.act(game_id, None, Remind())
                    await services.presenter.announce(outcome)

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
