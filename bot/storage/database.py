"""The running bot's two connections: one writer, whose commits are shared, and one reader."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from bot.storage.files import (
    BUSY_SECONDS,
    WRITER_PRAGMAS,
    as_storage_errors,
    reading,
    storage_error,
)
from bot.storage.schema import migrate

Result = TypeVar("Result")
Work = Callable[[sqlite3.Connection], Result]
Row = tuple[Any, ...]

# Every commit empties a reader's page cache, so a large one would only take memory.
_READER_PRAGMAS = "PRAGMA query_only = ON; PRAGMA cache_size = 64"
_LARGEST_BATCH = 25
"""The most writes in one commit, so that a burst's first are answered before its last."""


async def look_up(path: Path, query: Work[Result]) -> Result:
    """Run a query with a small result in a thread, on a read-only connection of its own."""

    def ask() -> Result:
        with reading(path) as db:
            return query(db)

    return await asyncio.to_thread(ask)


class _ConnectionThread:
    """A connection, and the one thread that uses it."""

    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix=name)
        self._connection: sqlite3.Connection | None = None

    async def open(self, path: Path, pragmas: str) -> None:
        connect = partial(sqlite3.connect, path, isolation_level=None, timeout=BUSY_SECONDS)
        self._connection = await self._submit(connect)
        await self.run(lambda db: db.executescript(pragmas).close())

    async def run(self, work: Work[Result]) -> Result:
        if self._connection is None:
            raise storage_error(sqlite3.ProgrammingError("the connection is not open"))
        return await self._submit(partial(work, self._connection))

    async def close(self) -> None:
        """Close the connection once the work that is queued on it has finished."""
        connection, self._connection = self._connection, None
        if connection:
            await self._submit(connection.close)
            self._executor.shutdown(wait=False)

    async def _submit(self, function: Callable[[], Result]) -> Result:
        with as_storage_errors():
            return await asyncio.get_running_loop().run_in_executor(self._executor, function)


class Database:
    """Writes that arrive during a commit share the next one, and so share its wait for the disk.

    No other connection may write or checkpoint while this is open. In SQLite up to 3.51.2, two
    that do so at once can corrupt the database (the WAL-reset bug).
    """

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()  # SQLite keeps its log beside the real file.
        self._writer = _ConnectionThread("database-writer")
        self._reader = _ConnectionThread("database-reader")
        self._queue: list[tuple[Work[Any], asyncio.Future[Any]]] = []
        self._committing: asyncio.Task[None] | None = None
        self.last_write = time.monotonic()

    async def open(self) -> None:
        await asyncio.to_thread(migrate, self.path)
        await self._writer.open(self.path, WRITER_PRAGMAS)
        await self._reader.open(self.path, _READER_PRAGMAS)

    async def close(self) -> None:
        if self._committing:
            await self._committing
        await self._reader.close()
        await self._writer.close()

    async def read(self, query: str, *parameters: object) -> list[Row]:
        """A short query. Long ones belong in `bot.jobs`, on a connection of their own."""
        return await self._reader.run(lambda db: db.execute(query, parameters).fetchall())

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

    async def write_chunk(self, work: Work[Result]) -> Result:
        """Commit one chunk of a long write, then sleep as long again so that play gets a turn."""
        began = time.monotonic()
        result = await self.write(work)
        await asyncio.sleep(time.monotonic() - began)
        return result

    async def between_transactions(self, work: Work[Result]) -> Result:
        """Run `work` on the writer's thread, outside any transaction. It does not end a lull."""
        return await self._writer.run(work)

    async def _commit_queue(self) -> None:
        try:
            while self._queue:
                batch, self._queue = self._queue[:_LARGEST_BATCH], self._queue[_LARGEST_BATCH:]
                try:
                    results = await self._writer.run(partial(_transact, [w for w, _ in batch]))
                except Exception as error:
                    results = [error] * len(batch)
                for (_, done), result in zip(batch, results, strict=True):
                    if done.cancelled():
                        continue
                    if isinstance(result, Exception):
                        done.set_exception(result)
                    else:
                        done.set_result(result)
        finally:
            self._committing = None


def _transact(works: list[Work[Any]], db: sqlite3.Connection) -> list[object]:
    """Run the writes in one transaction, and return each one's result or exception."""
    try:
        db.execute("BEGIN IMMEDIATE")
    except sqlite3.Error as error:
        return [storage_error(error)] * len(works)
    try:
        results = [work(db) for work in works]
        db.execute("COMMIT")
    except Exception as error:
        db.rollback()
        if len(works) == 1:
            return [storage_error(error) if isinstance(error, sqlite3.Error) else error]
        # One game's failure is its own. A savepoint each would cost more, and some failures,
        # such as a write too large for the disk, sink the whole transaction anyway.
        return [_transact([work], db)[0] for work in works]
    return results
