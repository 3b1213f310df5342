"""Long work, shared fairly. A job is sized in bytes, and runs beside those of its own size only.

A small one runs in a thread. That shares the interpreter's lock with every press, so any other
runs in a process, which costs half a second to start.
"""

import asyncio
import logging
import math
import pickle
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar, cast
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.jobs.worker import TooLarge, run_in_a_process
from bot.storage import journal
from bot.storage.files import reading
from bot.storage.journal import Topic
from bot.storage.store import read_table
from bot.storage.unreadable import loading, logging_unreadable
from rules.model.events import Entry
from rules.model.phrases import _
from rules.model.refusals import NotAllowed
from rules.store import Table

log = logging.getLogger(__name__)

Result = TypeVar("Result")
Reader = Callable[[Table, list[Entry]], Result]

_BYTES_FOR_A_THREAD = 100_000
_REST_FOR_EACH_SECOND = 4


@dataclass(frozen=True)
class _Lane:
    """One process at a time. With the bot itself, the lanes together stay under 500 MB."""

    most_bytes: float
    megabytes: int
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


@dataclass(frozen=True)
class Job(Generic[Result]):
    """Two with the same `work` and `version` give the same result, and so share one run."""

    work: Callable[[], Result]
    size: Callable[[], int]
    version: object = None


class Busy(NotAllowed):
    def __init__(self) -> None:
        super().__init__(_("I am still working on your last request. Ask again once it is done."))


class Jobs:
    def __init__(self, database: Path) -> None:
        self._database = database
        self._lanes = (_Lane(1_500_000, 90), _Lane(math.inf, 260))
        self._running: dict[bytes, asyncio.Future[Any]] = {}
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._rested_at: LRUCache[int, float] = LRUCache(1000)
        self._with_a_long_job: set[int] = set()
        self._with_a_file: set[int] = set()

    def one_file_at_a_time(self, member: int) -> AbstractContextManager[None]:
        """Sending or fetching a file is work too, even if its job is shared."""
        return _only_once(self._with_a_file, member)

    async def run(self, member: int, job: Job[Result]) -> Result:
        key = pickle.dumps((job.work, job.version))
        if shared := self._running.get(key):
            with suppress(Busy):  # It was refused to whoever asked first, who may be someone else.
                return cast("Result", await asyncio.shield(shared))
            return await self._run(member, job)
        running = self._running[key] = asyncio.create_task(self._run(member, job))
        running.add_done_callback(lambda _done: self._running.pop(key))
        return await asyncio.shield(running)

    async def read_journal(
        self,
        member: int,
        table: Table,
        reader: Reader[Result],
        topic: Topic,
        session: int | None = None,
    ) -> Result:
        """Give `reader` a game and its journal, as of one moment."""
        wanted = (self._database, table.id, topic, session)
        job = Job(partial(_read, *wanted, reader), partial(journal_size, *wanted), table.game.step)
        return await self.run(member, job)

    async def look_up(self, query: Callable[[sqlite3.Connection], Result]) -> Result:
        """Ask the database something whose answer is small, on a connection of its own."""

        def ask() -> Result:
            with reading(self._database) as db:
                return query(db)

        return await asyncio.to_thread(ask)

    async def _run(self, member: int, job: Job[Result]) -> Result:
        with logging_unreadable():
            async with self._turn_in_a_thread(member):
                if (size := await asyncio.to_thread(job.size)) <= _BYTES_FOR_A_THREAD:
                    return await asyncio.to_thread(job.work)
            lane = next(lane for lane in self._lanes if size <= lane.most_bytes)
            with _only_once(self._with_a_long_job, member):
                async with lane.lock:
                    try:
                        return await run_in_a_process(job.work, lane.megabytes)
                    except TooLarge:
                        log.warning(
                            "a job was stopped at its limit", extra={"facts": {"bytes": size}}
                        )
                        raise

    @asynccontextmanager
    async def _turn_in_a_thread(self, member: int) -> AsyncIterator[None]:
        """One at a time for each member, with a rest between, so that a flood leaves time over."""
        async with self._turns.setdefault(member, asyncio.Lock()):
            if (rest := self._rested_at.get(member, 0) - time.monotonic()) > 0:
                await asyncio.sleep(rest)
            began = time.monotonic()
            try:
                yield
            finally:
                now = time.monotonic()
                self._rested_at[member] = now + min((now - began) * _REST_FOR_EACH_SECOND, 1)


@contextmanager
def _only_once(busy: set[int], member: int) -> Iterator[None]:
    if member in busy:
        raise Busy
    busy.add(member)
    try:
        yield
    finally:
        busy.remove(member)


def journal_size(database: Path, game_id: int, topic: Topic, session: int | None = None) -> int:
    with reading(database) as db:
        return journal.size(db, game_id, topic, session)


def _read(
    database: Path, game_id: int, topic: Topic, session: int | None, reader: Reader[Result]
) -> Result:
    with reading(database) as db, loading(game_id):
        db.execute("BEGIN")
        table = read_table(db, game_id)
        entries = journal.entries(db, game_id, topic, session)
    return reader(table, entries)
