"""Erasing for good: a player's texts, or a whole game.

An erasure is scheduled in the transaction that changes the game, and finished here in small
chunks, so that other tables play on and a restart picks up where it stopped.
"""

import asyncio
import json
import sqlite3
from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import asynccontextmanager, suppress
from functools import partial

from pydantic import ValidationError

from bot.storage import endings, erasure_log, event_index, journal
from bot.storage.compaction import DEADLINE, Compaction
from bot.storage.database import Database, Row, Work, look_up
from bot.storage.erasure_log import WHOLE_GAME
from bot.storage.outbox import IS_NEWS
from bot.storage.raw_texts import blanked, selves_in, text_of, texts_by
from bot.storage.shared_villains import doubt_quotations
from bot.ui.controls import key_for
from rules.engine import Clock
from rules.model.events import Entry

_OWNED_BY_A_GAME = (
    "snapshots",
    "accounts",
    "undo",
    "live_messages",
    "past_cards",
    "sightings",
    "deeds",
    "news_lines",
    "saved_forms",
    "outbox",
)
_LISTED = "SELECT value FROM json_each(?)"
_OF_A_DELETED_GAME = "FROM journal WHERE game = ?1 AND ?1 NOT IN (SELECT id FROM games)"
_PAST_CARDS_FALL_BEHIND = """
UPDATE past_cards SET is_behind = 1 WHERE game = ?1 AND number IN (
    SELECT +subject FROM event_index WHERE game = ?1 AND step = ?2
    AND kind IN ('rolled', 'moment', 'narrated', 'noted', 'result_changed', 'scene')
)
"""
_ENDINGS_FALL_BEHIND = "UPDATE past_cards SET is_behind = 1 WHERE game = ? AND number = ?"
_CORRECTIONS_WAIT = DEADLINE / 2
"""The delay before a correction's VACUUM, so that not every mended typo costs one."""


def schedule_erasure(db: sqlite3.Connection, game_id: int, authors: Collection[int] | None) -> None:
    listed = None if authors is None else json.dumps(sorted(authors))
    db.execute("INSERT INTO erasures (game, authors) VALUES (?, ?)", (game_id, listed))


def schedule_vacuum(db: sqlite3.Connection, now: float) -> None:
    """Schedule a VACUUM after a correction, unless one is already waiting for its delay."""
    db.execute(
        "INSERT INTO erasures (game, authors, owed_since) SELECT 0, '[]', ? WHERE NOT EXISTS"
        " (SELECT 1 FROM erasures WHERE owed_since AND NOT journal_done)",
        (now,),
    )


def remove_game(game_id: int, db: sqlite3.Connection) -> bool:
    """Delete all but a game's journal, and schedule that. Return whether the game existed."""
    if not db.execute("DELETE FROM games WHERE id = ?", (game_id,)).rowcount:
        return False
    doubt_quotations(db, game_id)
    for table in _OWNED_BY_A_GAME:
        db.execute(f"DELETE FROM {table} WHERE game = ?", (game_id,))
    schedule_erasure(db, game_id, None)
    erasure_log.note_done(db, key_for(game_id), [WHOLE_GAME])
    return True


def unlink(db: sqlite3.Connection, game_id: int, authors: Collection[int]) -> None:
    theirs = f"game = ? AND player IN ({_LISTED})"
    db.execute(f"DELETE FROM accounts WHERE {theirs}", (game_id, json.dumps(list(authors))))
    # The forms for editing come filled in, perhaps with this player's words.
    db.execute("DELETE FROM saved_forms WHERE game = ? AND control GLOB '*:edit*'", (game_id,))
    # A line that is owed holds its words as they were, whereas a live card is drawn as it is sent.
    db.execute("DELETE FROM outbox WHERE game = ? AND body IS NOT NULL", (game_id,))
    # The server's news names the game, whose name may be theirs.
    db.execute(f"UPDATE past_cards SET is_behind = 1 WHERE game = ? AND {IS_NEWS}", (game_id,))
    schedule_erasure(db, game_id, authors)
    erasure_log.note_done(db, key_for(game_id), authors)


def blank_snapshot(db: sqlite3.Connection, game_id: int, authors: Collection[int]) -> None:
    """Blank these authors' texts in the raw snapshot, for a game that does not load."""
    query = "SELECT CAST(body AS BLOB) FROM snapshots WHERE game = ?"
    for (stored,) in db.execute(query, (game_id,)).fetchall():
        blank = blanked(text_of(stored), authors)
        db.execute("UPDATE snapshots SET body = ? WHERE game = ?", (blank, game_id))
    db.execute("DELETE FROM undo WHERE game = ?", (game_id,))
    unlink(db, game_id, authors)


def blank_entries(game_id: int, authors: set[int], rows: list[Row], db: sqlite3.Connection) -> None:
    """Blank these authors' texts in (step, body) rows, and mark their past cards for edits."""
    for step, body in rows:
        blank = blanked(body, authors)
        if blank != body:
            update = "UPDATE journal SET body = ? WHERE game = ? AND step = ?"
            db.execute(update, (blank, game_id, step))
            with suppress(ValidationError):
                entry = Entry.model_validate_json(blank)
                event_index.drop_blanked(db, game_id, entry)
                numbers = [(game_id, number) for number in endings.cards_drawn_from(entry)]
                db.executemany(_ENDINGS_FALL_BEHIND, numbers)
        if blank != body or any(f"{journal.STAKE_MARKER}{author}," in body for author in authors):
            db.execute(_PAST_CARDS_FALL_BEHIND, (game_id, step))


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
        await self.record(game_id, [WHOLE_GAME])
        await self._database.write(partial(remove_game, game_id))
        self.has_work = True

    async def selves_of(self, game_id: int, account: int) -> set[int]:
        """A person's ids in a game, even one that does not load."""
        rows = await self._database.read(
            "SELECT player, CAST(ifnull(body, '') AS BLOB) FROM accounts"
            " LEFT JOIN snapshots USING (game) WHERE game = ? AND account = ?",
            *(game_id, account),
        )
        return {each for player, stored in rows for each in selves_in(text_of(stored), player)}

    async def record(self, game_id: int, players: Collection[int]) -> None:
        """Append an erasure to the erasure log, before it is committed."""
        path, now = self._database.path, self._clock()
        await asyncio.to_thread(erasure_log.record, path, game_id, players, now)
        self.has_work = True

    async def forget_in_unreadable(self, game_id: int, authors: set[int]) -> None:
        await self._database.write(lambda db: blank_snapshot(db, game_id, authors))

    @asynccontextmanager
    async def erasing_unless_imported(self, game_id: int) -> AsyncIterator[None]:
        """Guard an import: what it has written is erased, unless its game comes to exist."""
        self._arriving.add(game_id)
        try:
            await self._database.write(lambda db: schedule_erasure(db, game_id, None))
            yield
        except BaseException:
            self.has_work = True
            raise
        finally:
            self._arriving.discard(game_id)

    async def finish(self) -> bool:
        """Continue every scheduled erasure, and return whether the files are clean of them."""
        async with self._working:
            self.has_work, is_clean = False, False
            try:
                await self._erase_journals()
                is_clean = await self._compact()
            finally:
                self.has_work |= not is_clean
            return is_clean

    async def blank_journal(self, game_id: int, authors: set[int]) -> None:
        theirs, after = partial(journal.mentioning, game_id=game_id, players=authors), -1
        while rows := await self._next_chunk(partial(theirs, after=after)):
            after, steps = rows[-1][0], [step for step, body in rows if _shows(body, authors)]
            if steps:
                await self._database.write_chunk(partial(_blank_steps, game_id, authors, steps))

    async def _erase_journals(self) -> None:
        now = self._clock().timestamp()
        owed = await self._database.read(
            "SELECT id, game, authors, iif(owed_since, owed_since, ?1) FROM erasures"
            " WHERE NOT journal_done AND owed_since <= ?1 - ?2",
            *(now, _CORRECTIONS_WAIT.total_seconds()),
        )
        for erasure, game_id, authors, since in [r for r in owed if r[1] not in self._arriving]:
            if authors is None:
                await self._delete_journal(game_id)
            elif selves := set(json.loads(authors)):
                await self.blank_journal(game_id, selves)
            self._compaction.note_erasure()
            await self._database.write(partial(_owe_a_vacuum, erasure, since))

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
        while doomed := await self._next_chunk(lambda db: db.execute(query, (game_id,))):
            await self._database.write_chunk(partial(_delete_up_to, game_id, doomed[-1][0]))

    async def _next_chunk(self, rows: Work[Iterable[Row]]) -> list[Row]:
        return await look_up(self._database.path, lambda db: journal.next_chunk(rows(db)))


def _owe_a_vacuum(erasure: int, since: float, db: sqlite3.Connection) -> None:
    """Replace a finished erasure by a pending VACUUM. One serves all, so the oldest is kept."""
    db.execute("DELETE FROM erasures WHERE id = ?", (erasure,))
    db.execute(
        "INSERT INTO erasures (game, journal_done, owed_since) SELECT 0, 1, ?1"
        " WHERE NOT EXISTS (SELECT 1 FROM erasures WHERE journal_done AND owed_since <= ?1)",
        (since,),
    )


def _delete_up_to(game_id: int, step: int, db: sqlite3.Connection) -> None:
    if db.execute(f"DELETE {_OF_A_DELETED_GAME} AND step <= ?2", (game_id, step)).rowcount:
        event_index.delete_up_to(db, game_id, step)


def _shows(body: str, authors: set[int]) -> bool:
    return journal.STAKE_MARKER in body or any(texts_by(body, authors))


def _blank_steps(game_id: int, authors: set[int], steps: list[int], db: sqlite3.Connection) -> None:
    """Blank these steps, read afresh since another player may have corrected one meanwhile."""
    query = f"SELECT step, CAST(body AS BLOB) FROM journal WHERE game = ? AND step IN ({_LISTED})"
    rows = db.execute(query, (game_id, json.dumps(steps))).fetchall()
    blank_entries(game_id, authors, [(step, text_of(body)) for step, body in rows], db)
