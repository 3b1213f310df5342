"""Erasing for good: a player's texts, or a whole game.

An erasure is promised in the transaction that changes the game, and finished here in small
pieces, so that other tables play on and a restart picks up where it stopped.
"""

import asyncio
import json
import sqlite3
from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import asynccontextmanager
from functools import partial

from bot.storage import event_index, journal
from bot.storage.compaction import DEADLINE, Compaction
from bot.storage.database import Database, Row, Work, look_up
from bot.storage.raw_texts import blanked, selves_in, text_of
from rules.engine import Clock

_OWNED_BY_A_GAME = (
    "snapshots",
    "accounts",
    "undo",
    "live_messages",
    "past_cards",
    "adoptions",
    "rumours",
    "saved_forms",
    "outbox",
)
_OF_A_DELETED_GAME = "FROM journal WHERE game = ?1 AND ?1 NOT IN (SELECT id FROM games)"


def promise_erasure(db: sqlite3.Connection, game_id: int, authors: Collection[int] | None) -> None:
    listed = None if authors is None else json.dumps(sorted(authors))
    db.execute("INSERT INTO erasures (game, authors) VALUES (?, ?)", (game_id, listed))


def remove_game(game_id: int, db: sqlite3.Connection) -> bool:
    """Return whether there was such a game."""
    if not db.execute("DELETE FROM games WHERE id = ?", (game_id,)).rowcount:
        return False
    for table in _OWNED_BY_A_GAME:
        db.execute(f"DELETE FROM {table} WHERE game = ?", (game_id,))
    promise_erasure(db, game_id, None)
    return True


def unlink(db: sqlite3.Connection, game_id: int, account: int, authors: Collection[int]) -> None:
    db.execute("DELETE FROM accounts WHERE game = ? AND account = ?", (game_id, account))
    # The forms for editing come filled in, perhaps with this player's words.
    db.execute("DELETE FROM saved_forms WHERE game = ? AND control GLOB '*:edit*'", (game_id,))
    # A line that is owed holds its words as they were, whereas a live card is drawn as it is sent.
    db.execute("DELETE FROM outbox WHERE game = ? AND body IS NOT NULL", (game_id,))
    promise_erasure(db, game_id, authors)


class Eraser:
    def __init__(self, database: Database, clock: Clock) -> None:
        self.has_work = True
        self._database = database
        self._clock = clock
        self._compaction = Compaction(database)
        self._working = asyncio.Lock()
        self._arriving: set[int] = set()

    async def delete_game(self, game_id: int) -> None:
        """Make a game vanish at once. `finish` then removes its journal."""
        await self._database.write(partial(remove_game, game_id))
        self.has_work = True

    async def forget_in_unreadable(self, game_id: int, account: int) -> None:
        """The rules cannot play `Forget` there, so blank the stored text itself."""

        def work(db: sqlite3.Connection) -> None:
            query = (
                "SELECT player, CAST(body AS BLOB) FROM accounts JOIN snapshots USING (game)"
                " WHERE game = ? AND account = ?"
            )
            for player, stored in db.execute(query, (game_id, account)).fetchall():
                snapshot = text_of(stored)
                authors = selves_in(snapshot, player)
                db.execute(
                    "UPDATE snapshots SET body = ? WHERE game = ?",
                    (blanked(snapshot, authors), game_id),
                )
                db.execute("DELETE FROM undo WHERE game = ?", (game_id,))
                unlink(db, game_id, account, authors)

        await self._database.write(work)

    @asynccontextmanager
    async def unless_completed(self, game_id: int) -> AsyncIterator[None]:
        """Guard an import: what it has written is erased, unless its game comes to exist."""
        self._arriving.add(game_id)
        try:
            await self._database.write(lambda db: promise_erasure(db, game_id, None))
            yield
        except BaseException:
            self.has_work = True
            raise
        finally:
            self._arriving.discard(game_id)

    async def finish(self) -> bool:
        """Go on with every promised erasure, and return whether the files are clean of them."""
        async with self._working:
            self.has_work, is_clean = False, False
            try:
                await self._erase_journals()
                is_clean = await self._compact()
            finally:
                self.has_work |= not is_clean
            return is_clean

    async def _erase_journals(self) -> None:
        query = "SELECT id, game, authors FROM erasures WHERE NOT journal_done"
        owed = [row for row in await self._database.read(query) if row[1] not in self._arriving]
        for erasure, game_id, authors in owed:
            if authors is None:
                await self._delete_journal(game_id)
            elif selves := set(json.loads(authors)):
                await self._blank(game_id, selves)
            self._compaction.note_erasure()
            await self._database.write(partial(_owe_a_vacuum, erasure, self._clock().timestamp()))

    async def _compact(self) -> bool:
        query = "SELECT min(owed_since) FROM erasures WHERE journal_done"
        ((since,),) = await self._database.read(query)
        if since is None:
            return True
        overdue = self._clock().timestamp() - since > DEADLINE.total_seconds()
        if is_clean := await self._compaction.attempt(overdue=overdue):
            await self._database.execute("DELETE FROM erasures WHERE journal_done")
        return is_clean

    async def _delete_journal(self, game_id: int) -> None:
        query = f"SELECT step, CAST(body AS BLOB) {_OF_A_DELETED_GAME} ORDER BY step"
        while doomed := await self._piece(lambda db: db.execute(query, (game_id,))):
            await self._database.write_a_piece(partial(_delete_up_to, game_id, doomed[-1][0]))

    async def _blank(self, game_id: int, authors: set[int]) -> None:
        theirs, after = partial(journal.mentioning, game_id=game_id, players=authors), -1
        while rows := await self._piece(partial(theirs, after=after)):
            after = rows[-1][0]
            blanks = ((blanked(body, authors), body, step) for step, body in rows)
            if changed := [(blank, game_id, step) for blank, body, step in blanks if blank != body]:
                await self._database.write_a_piece(partial(_rewrite, changed))

    async def _piece(self, rows: Work[Iterable[Row]]) -> list[Row]:
        return await look_up(self._database.path, lambda db: journal.piece(rows(db)))


def _owe_a_vacuum(erasure: int, now: float, db: sqlite3.Connection) -> None:
    """One VACUUM serves every erasure, so only the oldest debt is kept, however many follow."""
    db.execute("DELETE FROM erasures WHERE id = ?", (erasure,))
    db.execute(
        "INSERT INTO erasures (game, journal_done, owed_since) SELECT 0, 1, ?"
        " WHERE NOT EXISTS (SELECT 1 FROM erasures WHERE journal_done)",
        (now,),
    )


def _delete_up_to(game_id: int, step: int, db: sqlite3.Connection) -> None:
    if db.execute(f"DELETE {_OF_A_DELETED_GAME} AND step <= ?2", (game_id, step)).rowcount:
        event_index.delete_up_to(db, game_id, step)


def _rewrite(rows: list[Row], db: sqlite3.Connection) -> None:
    db.executemany("UPDATE journal SET body = ? WHERE game = ? AND step = ?", rows)
    for body, game_id, step in rows:
        event_index.drop_erased_loose_ends(db, game_id, step, body)
