"""The VACUUM that ends an erasure.

`secure_delete` misses the copies that moving rows between pages leaves behind, and only VACUUM
removes those. No game can commit while it runs, so it runs when none wants to.
"""

import asyncio
import logging
import math
import os
import sqlite3
import time
from datetime import timedelta
from functools import partial

from bot.storage.database import Database
from bot.storage.files import WRITER_PRAGMAS, beside, reading
from bot.storage.shrinking import delete_gradually, empty_the_log

log = logging.getLogger(__name__)

DEADLINE = timedelta(hours=23)
"""The privacy page promises a day."""

_TRIVIAL_BYTES = 1_000_000
_COOLDOWN_SECONDS = 10 * 60
_LULL_SECONDS = 10
_STEPS_BETWEEN_LOOKS = 5000
_PAGES_BETWEEN_LOOKS = 256


class _GaveWay(Exception):
    """Something else wants to be written."""


class Compaction:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._copy = beside(database.path, "-compacted")
        self._not_before = -math.inf
        self._is_rewritten = False
        self._is_log_owed = False

    def note_erasure(self) -> None:
        self._is_rewritten = False

    async def attempt(self, *, overdue: bool) -> bool:
        """Return whether the files now hold nothing of any erasure that has been noted."""
        if not await self._clear_the_log():
            return False
        if not self._is_rewritten:
            await self._rewrite_if_due(overdue=overdue)
        return await self._clear_the_log() and self._is_rewritten

    async def _rewrite_if_due(self, *, overdue: bool) -> None:
        database, now = self._database, time.monotonic()
        ((pages, page_size),) = await database.read(
            "SELECT * FROM pragma_page_count, pragma_page_size"
        )
        is_trivial = pages * page_size < _TRIVIAL_BYTES
        if not is_trivial:
            in_a_lull = now - database.last_write >= _LULL_SECONDS
            if now < self._not_before or not (overdue or in_a_lull):
                return
            self._not_before = now + _COOLDOWN_SECONDS
            if overdue:
                log.warning("play waits for a VACUUM, as an erasure found no lull in time")
        await self._drop_the_copy()  # A crash may have left one.
        self._is_log_owed = True
        await self._run("PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = -1")
        try:
            await (self._run("VACUUM") if overdue or is_trivial else self._vacuum_giving_way())
            self._is_rewritten = True
        except _GaveWay:
            log.info("a VACUUM gave way to play")
        finally:
            await self._drop_the_copy()

    async def _clear_the_log(self) -> bool:
        """A long reader can hold it up, and then the next attempt goes on with it."""
        if self._is_log_owed and await empty_the_log(self._database):
            await self._run(WRITER_PRAGMAS)
            self._is_log_owed = False
        return not self._is_log_owed

    async def _vacuum_giving_way(self) -> None:
        """VACUUM makes a copy and writes it back, and nothing can interrupt its second half."""
        database = self._database
        changes = await database.between_transactions(lambda db: db.total_changes)
        await asyncio.to_thread(self._make_the_copy, database.last_write)
        await database.between_transactions(partial(self._write_the_copy_back, changes))

    def _make_the_copy(self, last_write: float) -> None:
        self._copy.touch(mode=0o600)
        with reading(self._database.path) as db:
            db.execute("PRAGMA synchronous = OFF")
            db.set_progress_handler(
                lambda: self._database.last_write != last_write, _STEPS_BETWEEN_LOOKS
            )
            try:
                db.execute("VACUUM INTO ?", (str(self._copy),))
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:
                    raise _GaveWay from None
                raise

    def _write_the_copy_back(self, changes: int, db: sqlite3.Connection) -> None:
        """In one transaction, and only if the copy lacks nothing."""
        if db.total_changes != changes:
            raise _GaveWay
        with (
            reading(self._copy) as copy,
            beside(self._database.path, "-wal").open("rb+") as wal,
        ):

            def after_a_step(_status: int, pages_left: int, _pages: int) -> None:
                os.fsync(wal.fileno())  # Or the next commit would wait for all of it.
                if pages_left and self._database.has_writes_waiting:
                    raise _GaveWay

            copy.backup(db, pages=_PAGES_BETWEEN_LOOKS, progress=after_a_step)

    async def _drop_the_copy(self) -> None:
        await asyncio.to_thread(delete_gradually, self._copy)

    async def _run(self, statement: str) -> None:
        await self._database.between_transactions(lambda db: db.executescript(statement))
