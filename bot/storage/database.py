"""The running bot's two connections: one writer, whose commits are shared, and one reader."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from bot.storage.files import BUSY_SECONDS, WRITER_PRAGMAS, naming_failures, storage_error
from bot.storage.schema import migrate

Result = TypeVar("Result")
Work = Callable[[sqlite3.Connection], Result]
Row = tuple[Any, ...]

# Every commit empties a reader's page cache, so a large one would only take memory.
_READER_PRAGMAS = "PRAGMA query_only = ON; PRAGMA cache_size = 64"


class _ConnectionThread:
    """A connection, and the one thread that uses it."""

    def __init__(self, path: Path, pragmas: str, name: str) -> None:
        self._path = path
        self._pragmas = pragmas
        self._executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix=name)
        self._connection: sqlite3.Connection | None = None
        self._is_closed = False

    async def open(self) -> None:
        await self._submit(self._connect)

    async def run(self, work: Work[Result]) -> Result:
        if self._connection is None or self._is_closed:
            raise storage_error(sqlite3.ProgrammingError("the connection is not open"))
        return await self._submit(partial(work, self._connection))

    async def close(self) -> None:
        """Work that was sent before is finished first."""
        if not self._is_closed:
            self._is_closed = True
            await self._submit(self._disconnect)
            self._executor.shutdown(wait=False)

    async def _submit(self, function: Callable[[], Result]) -> Result:
        with naming_failures():
            return await asyncio.get_running_loop().run_in_executor(self._executor, function)

    def _connect(self) -> None:
        self._connection = sqlite3.connect(self._path, isolation_level=None, timeout=BUSY_SECONDS)
        self._connection.executescript(self._pragmas)

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()


class Database:
    """Writes that arrive during a commit share the next one, and so share its wait for the disk.

    No other connection may write or checkpoint while this is open. In SQLite up to 3.51.2, two
    that do so at once can corrupt the database (the WAL-reset bug).
    """

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()  # SQLite keeps its log beside the real file.
        self._writer = _ConnectionThread(path, WRITER_PRAGMAS, "database-writer")
        self._reader = _ConnectionThread(path, _READER_PRAGMAS, "database-reader")
        self._queue: list[tuple[Work[Any], asyncio.Future[Any]]] = []
        self._committing: asyncio.Task[None] | None = None
        self.last_write = time.monotonic()

    async def open(self) -> None:
        await asyncio.to_thread(migrate, self.path)
        await self._writer.open()
        await self._reader.open()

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

    async def write_a_piece(self, work: Work[Result]) -> Result:
        """Write part of some long work, then leave the writer to play for as long as that took."""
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
        """One trip to the writer's thread: under load, each waits for a turn of the event loop."""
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
