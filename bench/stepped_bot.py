"""`poolaris run` with seeded dice, a cache of as many games as its argument, and a stopped clock.

Each line sent to its port is a number of seconds to let pass. The bot ticks in every one of
them, as it does when so many tables play that some wait is always about to end.
"""

import asyncio
import random
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest.mock import patch

from bot.app import Poolaris
from bot.hosting.serve import serve
from bot.hosting.settings import load_settings
from bot.timing import Timing
from tests.loopback.process import UNHURRIED

CLOCK = "clock.port"
"""The file in which it leaves its port on loopback."""


class SteppedBot(Poolaris):
    def __init__(self, database: Path) -> None:
        self._now, chance = datetime.now(UTC), random.Random(0)
        timing = Timing(**UNHURRIED, requests_a_second=10_000, ready_after=0.2)
        super().__init__(
            database, lambda dice: chance.choices(range(1, 7), k=dice), lambda: self._now, timing
        )

    async def on_ready(self) -> None:
        await self.services.emoji.upload_missing()
        self._server = await asyncio.start_server(self._pass_time, "127.0.0.1")
        written = Path(f"{CLOCK}.new")
        await asyncio.to_thread(written.write_text, str(self._server.sockets[0].getsockname()[1]))
        await asyncio.to_thread(written.rename, CLOCK)

    async def _pass_time(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        idle = asyncio.all_tasks()

        async def finish_work() -> None:
            while working := asyncio.all_tasks() - idle:
                await asyncio.wait(working)

        async for line in reader:
            await finish_work()
            for _ in range(int(line)):
                self._now += timedelta(seconds=1)
                self._chores.begin_what_is_due()
                await finish_work()
            writer.write(b"\n")
        writer.close()


if __name__ == "__main__":
    games = int(sys.argv[1])
    with (
        patch("rules.engine.CACHED_GAMES", games),
        patch("bot.delivery.message_cache.CACHED_GAMES", games),
    ):
        serve(load_settings(), SteppedBot)
