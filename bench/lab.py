"""What the measures share: a scratch folder, fixtures that are built once, and stages on them."""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path

from bench.checkout import Checkout
from bench.figures import Figures, Runs
from bench.fixtures import add_games, write_database
from bench.report import progress
from bench.scale import Scale
from bench.stage import DATABASE, Stage, stage

YOUNG = 10
"""The conflicts in game 0, unless a measure asks for an older campaign."""


class Lab:
    def __init__(
        self, folder: Path, scale: Scale, profile: Path | None, against: Checkout | None
    ) -> None:
        self.folder = folder
        self.scale = scale
        self.profile = profile
        self.against = against
        self.top_rate: float | None = None

    async def repeat(self, run: Callable[["Lab"], Awaitable[Figures]]) -> Runs:
        return Runs([await run(self) for _ in range(self.scale.runs)])

    async def repeat_long(self, run: Callable[["Lab"], Awaitable[Figures]]) -> Runs:
        """For a measure that takes half a minute or more, and has many samples or a wide margin."""
        return Runs([await run(self) for _ in range(self.scale.long_runs)])

    def fixture(self, games: int, conflicts: int = YOUNG) -> Path:
        """The folder of a database. Building one blocks, so ask before anything is timed."""
        folder = self.folder / f"{games}-games-{conflicts}-conflicts"
        if folder.exists():
            return folder
        if games == 1:
            progress(f"  writing a campaign of {conflicts:,} conflicts")
            write_database(folder / DATABASE, 1, conflicts)
        else:  # A long campaign is slow to write, so it is played only once.
            folder.mkdir()
            shutil.copyfile(self.fixture(1, conflicts) / DATABASE, folder / DATABASE)
            add_games(folder / DATABASE, games)
        return folder

    @asynccontextmanager
    async def bot(
        self,
        games: int,
        conflicts: int = YOUNG,
        *,
        command: list[str] | None = None,
        profiled: bool = False,
        env: Mapping[str, object] | None = None,
        journalled: bool = True,
    ) -> AsyncIterator[Stage]:
        """The real bot on a fresh copy of a fixture, with a table for each game."""
        if profiled and self.profile:
            command = [
                sys.executable,
                "-m",
                "cProfile",
                "-o",
                str(self.profile),
                "-m",
                "bot",
                "run",
            ]
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            _copy(self.fixture(games, conflicts) / DATABASE, Path(folder, DATABASE))
            async with stage(
                Path(folder), range(games), command, env, journalled=journalled
            ) as running:
                yield running

    @asynccontextmanager
    async def bot_in_place(self, games: int, played: Iterable[int]) -> AsyncIterator[Stage]:
        """The real bot on a fixture too large to copy. Leave no conflict open in it."""
        folder = self.fixture(games)
        async with stage(folder, played) as running:
            yield running

    @asynccontextmanager
    async def bot_of(self, other: Checkout, games: int) -> AsyncIterator[Stage]:
        command = [str(other.python), "-m", "bot", "run"]
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            other.write_database(written := Path(folder, "fixture"), games, YOUNG)
            _copy(written, Path(folder, DATABASE))
            async with stage(Path(folder), range(games), command, other.env) as running:
                yield running

    @asynccontextmanager
    async def floor(self, games: int) -> AsyncIterator[Stage]:
        command = [sys.executable, "-m", "bench.floor", str(await self._card())]
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            async with stage(
                Path(folder), range(games), command, is_floor=True, journalled=False
            ) as running:
                yield running

    async def _card(self) -> Path:
        """The floor's card is taken from the bot itself, so that the two cannot drift apart."""
        path = self.folder / "card.json"
        if not path.exists():
            async with self.bot(1) as running:
                (table,) = running.tables
                await running.open_a_conflict(table)
                for _ in range(4):
                    await table.change_a_vote()
            path.write_text(json.dumps(table.card.components), "utf-8")
        return path


def _copy(source: Path, target: Path) -> None:
    shutil.copyfile(source, target)
    with target.open("rb+") as copy:
        os.fsync(copy.fileno())  # Or the bot's first commits would pay for writing it.
