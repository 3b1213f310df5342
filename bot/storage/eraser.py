"""Erasing for good: a player's texts, or a whole game.

An erasure is promised in the transaction that changes the game, and finished here in small
pieces, so that other tables play on and a restart picks up where it stopped.
"""

import asyncio
import json
import sqlite3
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from functools import partial

from bot.storage.database import Database, Row
from bot.storage.files import BUSY_SECONDS
from rules.actions.erasure import erased
from rules.model.events import Entry

_ROWS_AT_ONCE = 200
_QUICK_TO_COMPACT = 32_000_000
_CHECKPOINT_TRIES = 5
_OWNED_BY_A_GAME = ("snapshots", "accounts", "undo", "card_messages", "saved_forms")


def promise_erasure(db: sqlite3.Connection, game_id: int, authors: Collection[int] | None) -> None:
    listed = None if authors is None else json.dumps(sorted(authors))
    db.execute("INSERT INTO erasures (game, authors) VALUES (?, ?)", (game_id, listed))


class Eraser:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._working = asyncio.Lock()
        self._arriving: set[int] = set()

    async def delete_game(self, game_id: int) -> None:
        """Make a game vanish at once. `finish` then removes its journal."""

        def work(db: sqlite3.Connection) -> None:
            db.execute("DELETE FROM games WHERE id = ?", (game_id,))
            for table in _OWNED_BY_A_GAME:
                db.execute(f"DELETE FROM {table} WHERE game = ?", (game_id,))
            promise_erasure(db, game_id, None)

        await self._database.write(work)

    @asynccontextmanager
    async def unless_completed(self, game_id: int) -> AsyncIterator[None]:
        """Guard an import: what it has written is erased, unless its game comes to exist."""
        self._arriving.add(game_id)
        try:
            await self._database.write(lambda db: promise_erasure(db, game_id, None))
            yield
        finally:
            self._arriving.discard(game_id)

    async def finish(self, *, however_large: bool = False) -> bool:
        """Finish every promised erasure, and return whether the files are clean of them."""
        async with self._working:
            query = "SELECT id, game, authors, journal_done FROM erasures"
            owed = [row for row in await self._database.read(query) if row[1] not in self._arriving]
            for erasure, game_id, authors, journal_done in owed:
                if not journal_done:
                    await self._erase_journal(game_id, authors)
                    done = "UPDATE erasures SET journal_done = 1 WHERE id = ?"
                    await self._database.execute(done, erasure)
            if owed and not await self._clean_files(however_large):
                return False
            for erasure, *_ in owed:
                await self._database.execute("DELETE FROM erasures WHERE id = ?", erasure)
            return True

    async def _erase_journal(self, game_id: int, authors: str | None) -> None:
        if authors is not None:
            await self._blank_texts(game_id, json.loads(authors))
            return
        some_rows = (
            "DELETE FROM journal WHERE game = ?1 AND ?1 NOT IN (SELECT id FROM games) AND step IN"
            " (SELECT step FROM journal WHERE game = ?1 ORDER BY step LIMIT ?2)"
        )
        while await self._database.execute(some_rows, game_id, 5 * _ROWS_AT_ONCE):
            pass

    async def _blank_texts(self, game_id: int, authors: list[int]) -> None:
        query = "SELECT step, body FROM journal WHERE game = ? AND step > ? ORDER BY step LIMIT ?"
        after = -1
        while rows := await self._database.read(query, game_id, after, _ROWS_AT_ONCE):
            after = rows[-1][0]
            if blanked := await asyncio.to_thread(_blanked, game_id, rows, authors):
                await self._database.write(partial(_rewrite, blanked))

    async def _clean_files(self, however_large: bool) -> bool:
        """`secure_delete` misses the copies that moving rows between pages leaves behind.

        Only VACUUM removes those. It holds up every game, so a large file waits for the daily one.
        """
        compacting = however_large or self._database.path.stat().st_size < _QUICK_TO_COMPACT
        if compacting:
            await self._database.between_transactions(lambda db: db.executescript("VACUUM"))
        for _ in range(_CHECKPOINT_TRIES):
            if await self._database.between_transactions(_empty_the_log):
                return compacting
            await asyncio.sleep(0.2)
        return False


def _blanked(game_id: int, rows: list[Row], authors: list[int]) -> list[Row]:
    changed = []
    for step, body in rows:
        if '"text"' in body:
            blank = erased(Entry.model_validate_json(body), authors).model_dump_json()
            if blank != body:
                changed.append((blank, game_id, step))
    return changed


def _rewrite(rows: list[Row], db: sqlite3.Connection) -> None:
    db.executemany("UPDATE journal SET body = ? WHERE game = ? AND step = ?", rows)


def _empty_the_log(db: sqlite3.Connection) -> bool:
    """Without waiting for readers, since every game would wait too."""
    db.execute("PRAGMA busy_timeout = 0")
    try:
        busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        db.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")
    return not busy
