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
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterator
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.jobs.worker import TooLarge, run_in_a_process
from bot.locales import in_language
from bot.storage import journal
from bot.storage.files import reading
from bot.storage.journal import Topic
from bot.storage.store import read_table
from bot.storage.unreadable import loading, logging_unreadable
from rules.model.events import Entry
from rules.model.phrases import _, spoken
from rules.model.refusals import NotAllowed
from rules.store import Table

log = logging.getLogger(__name__)

Result = TypeVar("Result")
Reader = Callable[[Table, list[Entry]], Result]

_BYTES_FOR_A_THREAD = 100_000
_REST_FOR_EACH_SECOND = 4
_MOST_REQUESTS = 5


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


@dataclass(frozen=True)
class _Allowance:
    """How many of something each member may have under way."""

    most: int
    taken: list[int] = field(default_factory=list)

    @contextmanager
    def taken_by(self, member: int) -> Iterator[None]:
        if self.taken.count(member) >= self.most:
            raise Busy
        self.taken.append(member)
        try:
            yield
        finally:
            self.taken.remove(member)


class Jobs:
    def __init__(self, database: Path) -> None:
        self._database = database
        self._lanes = (_Lane(1_000_000, 90), _Lane(math.inf, 240))
        self._running: dict[Hashable, asyncio.Future[Any]] = {}
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._rested_at: LRUCache[int, float] = LRUCache(1000)
        self._requests = _Allowance(_MOST_REQUESTS)
        self._long_jobs, self._exclusive = _Allowance(1), _Allowance(1)

    def one_at_a_time(self, member: int) -> AbstractContextManager[None]:
        """Refuse a member's second file or erasure while their first is under way."""
        return self._exclusive.taken_by(member)

    async def run(self, member: int, job: Job[Result]) -> Result:
        job = replace(job, work=partial(in_language, spoken.get().code, job.work))
        key = pickle.dumps((job.work, job.version))
        return await self._shared((member, key), partial(self._run, member, job, key))

    async def read_journal(
        self,
        member: int,
        table: Table,
        reader: Reader[Result],
        topic: Topic,
        subject: int | None = None,
    ) -> Result:
        """Give `reader` a game and its journal, as of one moment."""
        wanted = (self._database, table.id, topic, subject)
        job = Job(partial(_read, *wanted, reader), partial(journal_size, *wanted), table.game.step)
        return await self.run(member, job)

    async def look_up(self, query: Callable[[sqlite3.Connection], Result]) -> Result:
        """Ask the database something whose answer is small, on a connection of its own."""

        def ask() -> Result:
            with reading(self._database) as db:
                return query(db)

        return await asyncio.to_thread(ask)

    async def _run(self, member: int, job: Job[Result], key: bytes) -> Result:
        """Members share a job only past their own queues, so that none waits in another's."""
        with logging_unreadable(), self._requests.taken_by(member):
            async with self._turn_in_a_thread(member):
                if (size := await asyncio.to_thread(job.size)) <= _BYTES_FOR_A_THREAD:
                    return await self._shared(key, partial(asyncio.to_thread, job.work))
            with self._long_jobs.taken_by(member):
                return await self._shared(key, partial(self._in_its_lane, job.work, size))

    async def _shared(self, key: Hashable, run: Callable[[], Awaitable[Result]]) -> Result:
        if key not in self._running:
            self._running[key] = asyncio.ensure_future(run())
            self._running[key].add_done_callback(lambda _done: self._running.pop(key))
        running: asyncio.Future[Result] = self._running[key]
        return await asyncio.shield(running)

    async def _in_its_lane(self, work: Callable[[], Result], size: int) -> Result:
        lane = next(lane for lane in self._lanes if size <= lane.most_bytes)
        async with lane.lock:
            log.info("a long job began", extra={"facts": {"bytes": size}})
            try:
                return await run_in_a_process(work, lane.megabytes)
            except TooLarge:
                log.warning("a job was stopped at its limit", extra={"facts": {"bytes": size}})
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


def journal_size(database: Path, game_id: int, topic: Topic, subject: int | None = None) -> int:
    with reading(database) as db:
        return journal.size(db, game_id, topic, subject)


def _read(
    database: Path, game_id: int, topic: Topic, subject: int | None, reader: Reader[Result]
) -> Result:
    with reading(database) as db, loading(game_id):
        db.execute("BEGIN")
        table = read_table(db, game_id)
        entries = journal.entries(db, game_id, topic, subject)
    return reader(table, entries)
