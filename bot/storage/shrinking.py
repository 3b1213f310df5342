"""Clearing up after a VACUUM, which leaves the whole database in a copy and in the log.

While a disk flushes or frees hundreds of megabytes, every commit on it waits. So each is done a
little at a time.
"""

import asyncio
import sqlite3
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from bot.storage import flush
from bot.storage.database import Database
from bot.storage.files import BUSY_SECONDS, beside, reading, writing
from bot.storage.schema import APPLICATION_ID

_STEP_BYTES = 8 * 2**20
_FEW_PAGES = 2000
_REST_SECONDS = 0.02
_WAIT_FOR_READERS = 0.2
_MOST_WAITS = 5
_EMPTY_WRITE = f"PRAGMA application_id = {APPLICATION_ID}"


def delete_gradually(path: Path) -> None:
    if not path.exists():
        return
    with path.open("rb+") as file:
        for size in range(path.stat().st_size - _STEP_BYTES, 0, -_STEP_BYTES):
            file.truncate(size)
            time.sleep(_REST_SECONDS)
    path.unlink()


async def empty_the_log(database: Database) -> bool:
    """Return whether it is empty. Meanwhile the writer must not checkpoint or cut it by itself."""
    if _log_bytes(database) > _STEP_BYTES and not await _shrink_the_log(database):
        return False
    for _try in range(_MOST_WAITS):
        if await database.between_transactions(_cut_the_rest):
            return True
        await asyncio.sleep(_WAIT_FOR_READERS)
    return False


async def _shrink_the_log(database: Database) -> bool:
    is_copied, waits = False, 0
    while (size := _log_bytes(database)) > _STEP_BYTES and waits < _MOST_WAITS:
        if is_copied := is_copied or await asyncio.to_thread(_copy_the_log, database.path):
            await database.between_transactions(partial(_cut_the_log, size - _STEP_BYTES))
        is_held_up = _log_bytes(database) >= size
        waits += is_held_up
        await asyncio.sleep(_WAIT_FOR_READERS if is_held_up else _REST_SECONDS)
    return size <= _STEP_BYTES


def _log_bytes(database: Database) -> int:
    return beside(database.path, "-wal").stat().st_size


def _copy_the_log(path: Path) -> bool:
    """Checkpoint while games commit, and return whether little is left for the writer to do.

    SQLite flushes the database, all at once, only when a checkpoint reaches the log's end. A reader
    that is one write behind keeps this one short of it.
    """
    with reading(path) as behind, writing(path) as db:
        behind.executescript("BEGIN; SELECT count(*) FROM sqlite_schema")
        db.executescript(f"PRAGMA journal_size_limit = -1; {_EMPTY_WRITE}")
        busy, logged, copied = db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
    if busy or logged - copied > _FEW_PAGES:
        return False
    if copied > _FEW_PAGES:
        # If it fails, the next checkpoint flushes all the same.
        subprocess.run(
            [sys.executable, "-I", flush.__file__, path], capture_output=True, check=False
        )
    return True


def _cut_the_log(size: int, db: sqlite3.Connection) -> None:
    """SQLite cuts it at the first write after a whole checkpoint."""
    db.executescript(
        f"PRAGMA journal_size_limit = {size}; PRAGMA wal_checkpoint(PASSIVE); {_EMPTY_WRITE}"
    )


def _cut_the_rest(db: sqlite3.Connection) -> bool:
    """Without waiting for readers, since every game would wait too."""
    db.execute("PRAGMA busy_timeout = 0")
    try:
        busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        db.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")
    return not busy
