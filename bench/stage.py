"""One process under test, with a loopback Discord of its own and tables to play at."""

import gc
import random
import re
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from bench.answers import BenchFailure, posted
from bench.campaign import NAMES, PLAYERS, prose
from bench.fixtures import SERVER, account_id, channel_id, game_id
from bot.lore.knights import knights
from bot.storage.files import reading
from tests.loopback import BotProcess, Guild, Loopback
from tests.party import Party

DATABASE = "poolaris.sqlite3"
TRAITS = [knight.traits[0][0] for knight in knights()]

_FLOURISH = f". {prose(random.Random(0), 53)}"
_REMEMBERED = 100_000
"""More interactions than a stage plays, since a card is edited through the one that posted it."""
UNKNOWN_MEMBER = 10007
_TROUBLE = re.compile(
    r'^.*(?:"level": "(?:error|critical)"|Traceback'
    rf'|Discord failed(?!.*"code": {UNKNOWN_MEMBER})).*',
    re.MULTILINE,
)


@dataclass(frozen=True)
class Stage:
    discord: Loopback
    bot: BotProcess
    tables: list[Party]
    is_floor: bool

    @property
    def process(self) -> psutil.Process:
        return psutil.Process(self.bot.pid)

    async def show_table_card(self, table: Party) -> None:
        """As at a real table, where steps then edit it. The floor has no such card.

        `table` also posts each open card anew, so this comes before anything is declared.
        """
        if not self.is_floor:
            await posted(table.roller.run("table"))

    async def open_a_conflict(self, table: Party) -> None:
        await self.show_table_card(table)
        await table.take_step()

    async def stop(self) -> None:
        if code := await self.bot.terminate():
            raise BenchFailure(f"the bot stopped with exit code {code}")


@asynccontextmanager
async def stage(
    folder: Path,
    games: Iterable[int],
    command: list[str] | None = None,
    env: Mapping[str, object] | None = None,
    *,
    is_floor: bool = False,
    journalled: bool = True,
) -> AsyncIterator[Stage]:
    """On leaving, check that nothing went wrong and that every step was kept."""
    # A late answer is to be measured, not refused; and checking limits would slow the driver.
    async with Loopback(check_limits=False, answer_deadline=None, remember=_REMEMBERED) as discord:
        server = discord.add_guild(SERVER)
        bot = BotProcess(discord, folder, command, env=env, cold=True)
        tables = [_party(discord, server, number, bot.database) for number in games]
        before = _entries(bot.database, tables) if journalled else 0
        gc.collect()  # Now, so that the last stage's garbage is not timed in this one.
        async with bot:
            yield (running := Stage(discord, bot, tables, is_floor))
            await running.stop()
    if trouble := _TROUBLE.search(bot.stderr):
        raise BenchFailure(f"the bot logged {trouble[0]}")
    if journalled:
        kept, played = _entries(bot.database, tables) - before, sum(t.steps for t in tables)
        if kept != played:
            raise BenchFailure(f"{played} steps were played, but the journal gained {kept}")


def _party(discord: Loopback, server: Guild, number: int, database: Path) -> Party:
    """The four people of a stored game."""
    channel = discord.add_channel(server, channel_id=channel_id(number))
    players = [
        discord.add_user(name, channel, user_id=account_id(number, player))
        for player, name in zip(PLAYERS, NAMES, strict=True)
    ]
    return Party(players, database, game_id(number), TRAITS, _FLOURISH)


def _entries(database: Path, tables: list[Party]) -> int:
    """Less the clock's, which pings whoever a slow run keeps waiting."""
    query = "SELECT count(*) FROM journal WHERE game = ? AND json_extract(body, '$.by')"
    with reading(database) as db:
        return sum(db.execute(query, (table.game_id,)).fetchone()[0] for table in tables)
