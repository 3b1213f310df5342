"""Running a job: in a thread if it is small, and in a process of its own if it is not.

A thread shares the interpreter's lock with every press, and its garbage collector too. A process
costs half a second to start, but delays nobody, and gives its memory back when it ends.
"""

import asyncio
import multiprocessing
import os
import signal
import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

from bot.storage import journal
from bot.storage.files import reading
from bot.storage.journal import Topic
from bot.storage.store import read_table
from rules.model.events import Entry
from rules.store import Table

Result = TypeVar("Result")
Reader = Callable[[Table, list[Entry]], Result]

_ENTRIES_FOR_A_THREAD = 1500


class Jobs:
    def __init__(self, database: Path) -> None:
        self._database = database
        self._one_at_a_time = asyncio.Lock()

    async def run(self, job: Callable[[], Result], *, large: bool) -> Result:
        """A large job must be picklable: a module's function, or a `partial` of one."""
        if not large:
            return await asyncio.to_thread(job)
        async with self._one_at_a_time:
            context = multiprocessing.get_context("spawn")
            worker = ProcessPoolExecutor(1, context, initializer=_serve_parent)
            try:
                return await asyncio.get_running_loop().run_in_executor(worker, job)
            finally:
                worker.shutdown(wait=False, cancel_futures=True)

    async def look_up(self, query: Callable[[sqlite3.Connection], Result]) -> Result:
        """Ask the database something whose answer is small, on a connection of its own."""

        def ask() -> Result:
            with reading(self._database) as db:
                return query(db)

        return await asyncio.to_thread(ask)

    async def read_journal(
        self, game_id: int, reader: Reader[Result], topic: Topic, session: int | None = None
    ) -> Result:
        """Give `reader` a game and its journal, as of one moment."""
        wanted = (self._database, game_id, topic, session)
        large = await asyncio.to_thread(_count, *wanted) > _ENTRIES_FOR_A_THREAD
        return await self.run(partial(_read, *wanted, reader), large=large)


def _count(database: Path, game_id: int, topic: Topic, session: int | None) -> int:
    with reading(database) as db:
        return journal.count(db, game_id, topic, session)


def _read(
    database: Path, game_id: int, topic: Topic, session: int | None, reader: Reader[Result]
) -> Result:
    with reading(database) as db:
        db.execute("BEGIN")
        table = read_table(db, game_id)
        entries = journal.entries(db, game_id, topic, session)
    return reader(table, entries)


def _serve_parent() -> None:
    """Yield the processor to the bot, finish through its shutdown, and never outlive it."""
    if hasattr(os, "nice"):
        os.nice(10)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    if parent := multiprocessing.parent_process():

        def exit_with_parent() -> None:
            parent.join()
            os._exit(1)

        threading.Thread(target=exit_with_parent, daemon=True).start()
