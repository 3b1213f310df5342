"""The VACUUM that ends an erasure.

`secure_delete` misses the copies that moving rows between pages leaves behind, and only VACUUM
removes those. No game can commit while it runs, so it runs when none wants to.
"""

import asyncio
import logging
import math
import sqlite3
import time
from datetime import timedelta
from functools import partial

from bot.storage.database import Database
from bot.storage.files import BUSY_SECONDS, writing

log = logging.getLogger(__name__)

DEADLINE = timedelta(hours=23)
"""The privacy page promises a day."""

_TRIVIAL_BYTES = 1_000_000
_COOLDOWN_SECONDS = 10 * 60
_LULL_SECONDS = 10
_STEPS_BETWEEN_LOOKS = 500
_CHECKPOINT_TRIES = 5


class Compaction:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._not_before = -math.inf

    async def attempt(self, *, overdue: bool) -> bool:
        """Return whether the files now hold nothing that was deleted before the call."""
        database, now = self._database, time.monotonic()
        ((pages, page_size),) = await database.read(
            "SELECT * FROM pragma_page_count, pragma_page_size"
        )
        is_trivial = pages * page_size < _TRIVIAL_BYTES
        if not is_trivial:
            in_a_lull = now - database.last_write >= _LULL_SECONDS
            if now < self._not_before or not (overdue or in_a_lull):
                return False
            self._not_before = now + _COOLDOWN_SECONDS
        if overdue and not is_trivial:
            log.warning("play waits for a VACUUM, as an erasure found no lull in time")
        gives_way = not (overdue or is_trivial)
        try:
            if not await database.between_transactions(partial(self._vacuum, gives_way)):
                return False
            await asyncio.to_thread(self._checkpoint)
        finally:
            await database.between_transactions(
                lambda db: db.executescript("PRAGMA wal_autocheckpoint = 1000")
            )
        for _try in range(_CHECKPOINT_TRIES):
            if await database.between_transactions(_empty_the_log):
                return True
            await asyncio.sleep(0.2)
        return False

    def _vacuum(self, gives_way: bool, db: sqlite3.Connection) -> bool:
        if gives_way:
            db.set_progress_handler(lambda: self._database.has_writes_waiting, _STEPS_BETWEEN_LOOKS)
        try:
            db.executescript("PRAGMA wal_autocheckpoint = 0; VACUUM")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_INTERRUPT:
                raise
            return False
        finally:
            db.set_progress_handler(None, 0)
        return True

    def _checkpoint(self) -> None:
        """VACUUM leaves the whole database in the log. This copies it back while games commit."""
        with writing(self._database.path) as db:
            db.execute("PRAGMA wal_checkpoint(PASSIVE)")


def _empty_the_log(db: sqlite3.Connection) -> bool:
    """Without waiting for readers, since every game would wait too."""
    db.execute("PRAGMA busy_timeout = 0")
    try:
        busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        db.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")
    return not busy
