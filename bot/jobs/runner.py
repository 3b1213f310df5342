"""Running long work off the event loop, and sharing it fairly between members.

A job is sized in bytes. A small one runs in a thread. That shares the interpreter's lock with
every press, so any other queues for a process, which costs half a second to start.
"""

import asyncio
import logging
import pickle
import sqlite3
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from bot.jobs.worker import TooLarge, run_in_a_process
from bot.locales import in_language
from bot.storage import journal
from bot.storage.database import look_up
from bot.storage.files import reading
from bot.storage.journal import Topic
from bot.storage.store import read_table
from bot.storage.unreadable import loading, logging_unreadable
from rules.model.events import Entry
from rules.model.phrases import N_, _, spoken
from rules.model.refusals import NotAllowed
from rules.store import Table

log = logging.getLogger(__name__)

Result = TypeVar("Result")
Reader = Callable[[Table, list[Entry]], Result]

_BYTES_FOR_A_THREAD = 100_000
_MOST_REQUESTS_OF_A_MEMBER = 5
_MOST_LONG_JOBS = 7
"""The most long jobs running or queued. The last must end while its interaction is valid."""
_REST_SECONDS = 0.25
_BUSY = N_("I am still working on your last request. Ask again once it is done.")
_QUEUE_FULL = N_("I have too much long work waiting. Ask again in a few minutes.")


@dataclass(frozen=True)
class Job(Generic[Result]):
    """Picklable work, and its size in bytes. Jobs with equal `work` and `version` share a run."""

    work: Callable[[], Result]
    size: Callable[[], int]
    version: object = None


class Jobs:
    def __init__(self, database: Path) -> None:
        self._database = database
        self._under_way: list[Hashable] = []
        self._running: dict[Hashable, asyncio.Future[Any]] = {}
        self._threads: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._process = asyncio.Lock()

    def one_at_a_time(self, member: int) -> AbstractContextManager[None]:
        """Refuse a member's second file or erasure while their first is under way."""
        return self._at_most(1, ("file or erasure", member))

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
        return await look_up(self._database, query)

    async def _run(self, member: int, job: Job[Result], key: bytes) -> Result:
        """Identical jobs are merged after each member's queue, so no backlog delays another."""
        with logging_unreadable(), self._at_most(_MOST_REQUESTS_OF_A_MEMBER, ("request", member)):
            thread = self._threads.setdefault(member, asyncio.Lock())
            is_a_backlog = thread.locked()
            async with thread:
                if is_a_backlog:  # So that a flood leaves the interpreter time for presses.
                    await asyncio.sleep(_REST_SECONDS)
                if (size := await asyncio.to_thread(job.size)) <= _BYTES_FOR_A_THREAD:
                    return await self._shared(key, partial(asyncio.to_thread, job.work))
            with self._at_most(1, ("long job", member)):
                return await self._shared(key, partial(self._in_a_process, job.work, size))

    async def _in_a_process(self, work: Callable[[], Result], size: int) -> Result:
        with self._at_most(_MOST_LONG_JOBS, "long job", _QUEUE_FULL):
            async with self._process:
                log.info("a long job began", extra={"facts": {"bytes": size}})
                try:
                    return await run_in_a_process(work)
                except TooLarge:
                    log.warning("a job was stopped at its limit", extra={"facts": {"bytes": size}})
                    raise

    async def _shared(self, key: Hashable, run: Callable[[], Awaitable[Result]]) -> Result:
        if key not in self._running:
            self._running[key] = asyncio.ensure_future(run())
            self._running[key].add_done_callback(lambda _done: self._running.pop(key))
        running: asyncio.Future[Result] = self._running[key]
        return await asyncio.shield(running)

    @contextmanager
    def _at_most(self, most: int, what: Hashable, refusal: str = _BUSY) -> Iterator[None]:
        if self._under_way.count(what) >= most:
            raise NotAllowed(_(refusal))
        self._under_way.append(what)
        try:
            yield
        finally:
            self._under_way.remove(what)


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
