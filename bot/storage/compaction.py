"""The VACUUM that ends an erasure.

`secure_delete` misses the copies that moving rows between pages leaves behind, and only VACUUM
removes those. No game can commit while it runs, so it waits for a lull, or for the deadline.
"""

import logging
import math
import sqlite3
import time
from datetime import timedelta

from bot.storage.database import Database
from bot.storage.files import BUSY_SECONDS, beside

log = logging.getLogger(__name__)

DEADLINE = timedelta(hours=23)
"""The longest that a VACUUM waits for a lull. The privacy page promises a day."""

_TRIVIAL_BYTES = 1_000_000
_COOLDOWN_SECONDS = 10 * 60
_LULL_SECONDS = 10
_WAIT_FOR_READERS_MS = 200


class Compaction:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._not_before = -math.inf
        self._is_vacuumed = False

    def note_erasure(self) -> None:
        self._is_vacuumed = False

    async def attempt(self, *, overdue: bool) -> bool:
        """Return whether the files now hold nothing of any erasure that has been noted."""
        if not self._is_vacuumed:
            await self._vacuum_if_due(overdue=overdue)
        return self._is_vacuumed and await self._database.between_transactions(_truncate_the_log)

    async def _vacuum_if_due(self, *, overdue: bool) -> None:
        database = self._database
        ((size,),) = await database.read(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        if size >= _TRIVIAL_BYTES:
            now = time.monotonic()
            in_a_lull = now - database.last_write >= _LULL_SECONDS
            if now < self._not_before or not (overdue or in_a_lull):
                return
            self._not_before = now + _COOLDOWN_SECONDS
            if in_a_lull:
                log.info("a VACUUM began in a lull")
            else:
                log.warning("play waits for a VACUUM, as an erasure found no lull in time")
        await database.between_transactions(self._vacuum)
        self._is_vacuumed = True

    def _vacuum(self, db: sqlite3.Connection) -> None:
        # An earlier release that was killed in its VACUUM left this copy of the database.
        beside(self._database.path, "-compacted").unlink(missing_ok=True)
        db.execute("VACUUM")


def _truncate_the_log(db: sqlite3.Connection) -> bool:
    """Return whether the WAL is now empty. Waiting for a long reader would block every game."""
    db.execute(f"PRAGMA busy_timeout = {_WAIT_FOR_READERS_MS}")
    try:
        busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        db.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")
    return not busy
