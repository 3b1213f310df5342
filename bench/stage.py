"""One process under test, with a loopback Discord of its own and tables to play at."""

import gc
import re
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from bench.answers import BenchFailure
from bench.fixtures import SERVER
from bench.table import Table
from bot.storage.files import reading
from tests.loopback import BotProcess, Loopback

DATABASE = "poolaris.sqlite3"

_TROUBLE = re.compile(r'.*(?:"level": "(?:error|critical)"|Discord failed|Traceback).*')


@dataclass(frozen=True)
class Stage:
    discord: Loopback
    bot: BotProcess
    tables: list[Table]

    @property
    def process(self) -> psutil.Process:
        return psutil.Process(self.bot.pid)

    async def stop(self) -> None:
        if code := await self.bot.terminate():
            raise BenchFailure(f"the bot stopped with exit code {code}")


@asynccontextmanager
async def stage(
    folder: Path, games: Iterable[int], command: list[str] | None, *, journalled: bool
) -> AsyncIterator[Stage]:
    """On leaving, check that nothing went wrong and that every step was kept."""
    # A late answer is to be measured, not refused; and checking limits would slow the driver.
    async with Loopback(check_limits=False, answer_deadline=None, remember=10_000) as discord:
        server = discord.add_guild(SERVER)
        tables = [Table(discord, server, number) for number in games]
        bot = BotProcess(discord, folder, command)
        before = _entries(bot.database, tables) if journalled else 0
        gc.collect()  # Now, so that the last stage's garbage is not timed in this one.
        async with bot:
            yield (running := Stage(discord, bot, tables))
            await running.stop()
    if trouble := _TROUBLE.search(bot.stderr):
        raise BenchFailure(f"the bot logged {trouble[0]}")
    if journalled:
        kept, played = _entries(bot.database, tables) - before, sum(t.steps for t in tables)
        if kept != played:
            raise BenchFailure(f"{played} steps were played, but the journal gained {kept}")


def _entries(database: Path, tables: list[Table]) -> int:
    query = "SELECT count(*) FROM journal WHERE game = ?"
    with reading(database) as db:
        return sum(db.execute(query, (table.game_id,)).fetchone()[0] for table in tables)
