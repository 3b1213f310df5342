"""The running bot's two connections: one writer, whose commits are shared, and one reader."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from bot.storage.files import BUSY_SECONDS, WRITER_PRAGMAS, naming_failures, storage_error
from bot.storage.schema import migrate

Result = TypeVar("Result")
Work = Callable[[sqlite3.Connection], Result]
Row = tuple[Any, ...]


class Database:
    """Writes that arrive during a commit share the next one, and so share its wait for the disk."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()  # SQLite keeps its log beside the real file.
        self._writer = aiosqlite.connect(path, isolation_level=None, timeout=BUSY_SECONDS)
        self._reader = aiosqlite.connect(path, isolation_level=None, timeout=BUSY_SECONDS)
        self._queue: list[tuple[Work[Any], asyncio.Future[Any]]] = []
        self._committing: asyncio.Task[None] | None = None
        self.last_write = time.monotonic()

    async def open(self) -> None:
        await asyncio.to_thread(migrate, self.path)
        with naming_failures():
            await self._writer
            await self._writer.executescript(WRITER_PRAGMAS)
            await self._reader
            # Every commit empties a reader's page cache, so a large one would only take memory.
            await self._reader.executescript("PRAGMA query_only = ON; PRAGMA cache_size = 64")

    async def close(self) -> None:
        if self._committing:
            await self._committing
        await self._reader.close()
        await self._writer.close()

    async def read(self, query: str, *parameters: object) -> list[Row]:
        """A short query. Long ones belong in `bot.jobs`, on a connection of their own."""
        with naming_failures():
            return [tuple(row) for row in await self._reader.execute_fetchall(query, parameters)]

    async def execute(self, statement: str, *parameters: object) -> int:
        """Commit one statement, and return how many rows it changed."""
        return await self.write(lambda db: db.execute(statement, parameters).rowcount)

    async def write(self, work: Work[Result]) -> Result:
        """Run `work` in a transaction, and return once it is on disk.

        It may be rolled back and run again, so it must change nothing but the database.
        """
        done: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._queue.append((work, done))
        self.last_write = time.monotonic()
        if self._committing is None:
            self._committing = asyncio.create_task(self._commit_queue())
        return await done

    async def write_a_piece(self, work: Work[Result]) -> Result:
        """Write part of some long work, then leave the writer to play for as long as that took."""
        began = time.monotonic()
        result = await self.write(work)
        await asyncio.sleep(time.monotonic() - began)
        return result

    @property
    def has_writes_waiting(self) -> bool:
        return self._committing is not None

    async def between_transactions(self, work: Work[Result]) -> Result:
        """Run `work` on the writer's thread.

        aiosqlite's public calls cost one trip to that thread for each statement, and under load
        each trip waits for a whole turn of the event loop. Its `_execute` makes one trip in all.
        """
        writer: Any = self._writer
        with naming_failures():
            result: Result = await writer._execute(work, writer._conn)  # noqa: SLF001
        return result

    async def _commit_queue(self) -> None:
        try:
            while self._queue:
                batch, self._queue = self._queue, []
                for (_, done), result in zip(batch, await self._commit(batch), strict=True):
                    if done.cancelled():
                        continue
                    if isinstance(result, sqlite3.Error):
                        done.set_exception(storage_error(result))
                    elif isinstance(result, Exception):
                        done.set_exception(result)
                    else:
                        done.set_result(result)
        finally:
            self._committing = None

    async def _commit(self, batch: Sequence[tuple[Work[Any], object]]) -> list[object]:
        works = [work for work, _ in batch]
        try:
            return await self.between_transactions(lambda db: _transact(db, works))
        except Exception as error:
            return [error] * len(works)


def _transact(db: sqlite3.Connection, works: list[Work[Any]]) -> list[object]:
    """Each work's result, or its error. It raises only if no transaction can begin."""
    db.execute("BEGIN IMMEDIATE")
    try:
        results = [work(db) for work in works]
        db.execute("COMMIT")
    except Exception as error:
        db.rollback()
        if len(works) == 1:
            return [error]
        # One game's failure is its own. A savepoint each would cost more, and some failures,
        # such as a write too large for the disk, sink the whole transaction anyway.
        return [_alone(db, work) for work in works]
    return results


def _alone(db: sqlite3.Connection, work: Work[Any]) -> object:
    try:
        return _transact(db, [work])[0]
    except sqlite3.Error as error:
        return error
