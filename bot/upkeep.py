"""What the bot does by the clock."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import discord
from discord.ext import tasks

from bot.services import Services
from rules.waits import Remind

log = logging.getLogger(__name__)


@contextmanager
def _carrying_on(chore: str) -> Iterator[None]:
    try:
        yield
    except Exception:
        log.exception("a chore failed, and will be tried again", extra={"facts": {"chore": chore}})


class Upkeep:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services

    def start(self) -> None:
        if not self._each_minute.is_running():
            self._each_minute.start()

    def stop(self) -> None:
        self._each_minute.cancel()

    @tasks.loop(minutes=1)
    async def _each_minute(self) -> None:
        services = self._services
        with _carrying_on("reminders"):
            for game_id in await services.store.due_for_reminders(services.clock()):
                with _carrying_on("a reminder"):
                    # Committed before it is sent, so a crash may lose one but never repeats it.
                    outcome = await services.engine.act(game_id, None, Remind())
                    await services.presenter.announce(outcome)
