"""The engine's store. A step commits with its interaction's id and the messages that it owes."""

import json
import math
import sqlite3
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import NamedTuple

from bot.companions.moves import resume_at
from bot.storage import event_index, journal
from bot.storage.database import Database, Row
from bot.storage.eraser import unlink
from bot.storage.live_messages import note_step
from bot.storage.outbox import IS_NEWS, Owed, owe
from bot.storage.shared_villains import note_villains
from bot.storage.unreadable import loading, logging_unreadable
from bot.storage.versions import erase_earlier
from rules.actions.waits import next_reminder
from rules.model.events import Entry, GameChanged, events_in
from rules.model.phrases import _
from rules.model.refusals import NotAllowed, already_done, no_such_game
from rules.model.state import FORMAT, Game
from rules.store import Home, Outcome, Table

_LOAD = """
SELECT server, channel, CAST(body AS BLOB), (
    SELECT json_group_array(json_array(account, player)) FROM accounts WHERE game = games.id
)
FROM games JOIN snapshots ON snapshots.game = games.id WHERE games.id = ?
"""
_RELIST = """
UPDATE games SET (ended, gallery, next_reminder) = (?2, ?3, ?4)
WHERE id = ?1 AND (ended, gallery, next_reminder) IS NOT (?2, ?3, ?4)
"""
_SAVE = "REPLACE INTO snapshots VALUES (?1, ?2, ?3)"
_PATCH = "UPDATE snapshots SET format = ?2, body = json_patch(body, ?3) WHERE game = ?1"


class ChannelTaken(NotAllowed):
    def __init__(self) -> None:
        super().__init__(
            _("This channel already has a game. Join it, end it first, or use another channel.")
        )


class Listed(NamedTuple):
    """One of a server's games, as far as it can be listed without loading it."""

    id: int
    channel: int
    parent: int | None
    is_own: bool
    """Whether the person who asks has an id in it. They may have left, or never sat down."""


class _Listing(NamedTuple):
    """What the `games` table repeats from a snapshot, so that it can be searched."""

    ended: bool
    gallery: bool
    next_reminder: float | None

    @classmethod
    def of(cls, game: Game) -> "_Listing":
        due = resume_at(game) or next_reminder(game)
        return cls(game.ended, game.is_in_gallery, due.timestamp() if due else None)


class SqliteStore:
    def __init__(self, database: Database, owed_by: Callable[[Outcome], list[Owed]]) -> None:
        self._database = database
        self._owed_by = owed_by
        self.next_reminder_at = 0.0
        """No reminder is due before this time."""

    async def load(self, game_id: int) -> Table | None:
        rows = await self._database.read(_LOAD, game_id)
        with logging_unreadable():
            return _table(game_id, rows)

    async def before_step(self, game_id: int, step: int) -> Game | None:
        query = "SELECT CAST(body AS BLOB) FROM undo WHERE game = ? AND step = ?"
        rows = await self._database.read(query, game_id, step)
        with logging_unreadable(), loading(game_id):
            return Game.model_validate_json(rows[0][0]) if rows else None

    async def commit(self, outcome: Outcome, key: int | None) -> None:
        table, before, entry = outcome.table, outcome.before, outcome.entry
        is_patch = outcome.changes_only_conflicts
        snapshot = table.game.model_dump_json(include=outcome.changed if is_patch else None)
        row = journal.row_of(table.id, entry) if entry.events else None
        if not is_patch:
            # A model's copies are not validated, and what cannot load must never be committed.
            Game.model_validate_json(snapshot)
            if row:
                Entry.model_validate_json(row.body)
        is_imported = any(e.change == "imported" for e in events_in([entry], GameChanged))
        first = is_imported or not before.game.step
        listing = _Listing.of(table.game)
        owed = self._owed_by(outcome)

        def work(db: sqlite3.Connection) -> None:
            if key is not None:
                _claim_key(db, key, entry.at)
            if first:
                _claim_channel(db, table)
            db.execute(_RELIST, (table.id, *listing))
            if table.game.undoable != before.game.undoable:
                _write_undo(db, outcome)
            db.execute(_PATCH if is_patch else _SAVE, (table.id, FORMAT, snapshot))
            note_step(db, table.id)
            if row:
                journal.insert(db, row)
                erase_earlier(db, outcome)
            if table.home != before.home:
                _change_channel(db, table, key)
            if table.players is not before.players:
                _write_accounts(db, outcome)
            if messages := owed + note_villains(db, outcome, is_first=first):
                owe(db, table.id, entry.step, messages)

        await self._database.write(work)
        self._expect_reminder(listing.next_reminder)

    async def game_in(self, channel: int, parent: int | None) -> int | None:
        """The game that a place plays: its own before its parent's, and running before ended."""
        rows = await self._database.read(
            "SELECT id FROM games WHERE channel IN (?1, ?2)"
            " ORDER BY channel != ?1, ended, id DESC LIMIT 1",
            channel,
            parent,
        )
        return int(rows[0][0]) if rows else None

    async def games_in(self, server: int, account: int) -> list[Listed]:
        """A server's games: the running ones first, and the newest first within each group."""
        query = (
            "SELECT id, channel, parent, id IN (SELECT game FROM accounts WHERE account = ?)"
            " FROM games WHERE server = ? AND channel > 0 ORDER BY ended, id DESC"
        )
        return [Listed(*row) for row in await self._database.read(query, account, server)]

    async def note_parent(self, game_id: int, channel: int, parent: int) -> None:
        update = "UPDATE games SET parent = ?3 WHERE id = ?1 AND channel = ?2 AND parent IS NOT ?3"
        await self._database.execute(update, game_id, channel, parent)

    async def add_history(self, rows: list[journal.JournalRow]) -> None:
        await self._database.write_chunk(partial(journal.insert_all, rows))

    async def host_of(self, game_id: int) -> int | None:
        """The host's account, as far as an unreadable game still says."""
        rows = await self._database.read(
            "SELECT account FROM accounts JOIN snapshots USING (game) WHERE game = ?"
            """ AND instr(body, '"host":' || player || ',')""",
            game_id,
        )
        return int(rows[0][0]) if rows else None

    async def games_of(self, account: int) -> list[int]:
        query = "SELECT game FROM accounts WHERE account = ? ORDER BY game"
        return [game_id for (game_id,) in await self._database.read(query, account)]

    async def in_gallery(self, server: int) -> list[int]:
        query = "SELECT id FROM games WHERE server = ? AND gallery ORDER BY id"
        return [game_id for (game_id,) in await self._database.read(query, server)]

    async def due_for_reminders(self, now: datetime) -> list[tuple[int, int]]:
        """The games whose reminder is due, each with its server."""
        self.next_reminder_at = math.inf
        try:
            rows = await self._database.read(
                "SELECT id, server, next_reminder FROM games WHERE next_reminder <= ifnull("
                " (SELECT min(next_reminder) FROM games WHERE next_reminder > ?1), ?1)"
                " ORDER BY next_reminder",
                now.timestamp(),
            )
        except BaseException:
            self.next_reminder_at = 0.0
            raise
        self._expect_reminder(rows[0][2] if rows else None)
        return [(game_id, server) for game_id, server, at in rows if at <= now.timestamp()]

    async def postpone_reminder(self, game_id: int, until: datetime) -> None:
        """Put off a game's reminder after a fault, so that it is not tried at every tick."""
        self._expect_reminder(until.timestamp())
        update = "UPDATE games SET next_reminder = ? WHERE id = ?"
        await self._database.execute(update, until.timestamp(), game_id)

    def _expect_reminder(self, due: float | None) -> None:
        if due is not None:
            self.next_reminder_at = min(self.next_reminder_at, due)


def read_table(db: sqlite3.Connection, game_id: int) -> Table:
    if (table := _table(game_id, db.execute(_LOAD, (game_id,)).fetchall())) is None:
        raise no_such_game()
    return table


def _table(game_id: int, rows: list[Row]) -> Table | None:
    if not rows:
        return None
    server, channel, body, accounts = rows[0]
    players = dict(json.loads(accounts))
    with loading(game_id):
        return Table(game_id, Game.model_validate_json(body), players, Home(server, channel))


def _claim_key(db: sqlite3.Connection, key: int, at: datetime) -> None:
    claim = "INSERT OR IGNORE INTO played_interactions VALUES (?, ?)"
    if not db.execute(claim, (key, at.timestamp())).rowcount:
        raise already_done()


def _claim_channel(db: sqlite3.Connection, table: Table) -> None:
    claim = "INSERT OR IGNORE INTO games (id, server, channel) VALUES (?, ?, ?)"
    if not db.execute(claim, (table.id, *table.home)).rowcount:
        raise ChannelTaken
    db.execute("DELETE FROM erasures WHERE game = ?", (table.id,))  # An import has arrived whole.


def _change_channel(db: sqlite3.Connection, table: Table, interaction: int | None) -> None:
    moving = (
        "UPDATE games SET channel = ?1, parent = NULL, moved_at = ?3"
        " WHERE id = ?2 AND NOT EXISTS (SELECT 1 FROM games WHERE channel = ?1 AND NOT ended)"
    )
    if not db.execute(moving, (table.home.channel, table.id, interaction)).rowcount:
        raise NotAllowed(_("That channel already has a game. Choose an empty one."))
    readdress = f"UPDATE outbox SET channel = ? WHERE game = ? AND NOT {IS_NEWS}"
    db.execute(readdress, (table.home.channel, table.id))


def _write_undo(db: sqlite3.Connection, outcome: Outcome) -> None:
    game_id, kept = outcome.table.id, [undoable.step for undoable in outcome.game.undoable]
    db.execute(
        "DELETE FROM undo WHERE game = ? AND step NOT IN (SELECT value FROM json_each(?))",
        (game_id, json.dumps(kept)),
    )
    if outcome.can_be_undone:
        db.execute(
            "INSERT INTO undo SELECT game, ?, format, body FROM snapshots WHERE game = ?",
            (outcome.entry.step, game_id),
        )


def _write_accounts(db: sqlite3.Connection, outcome: Outcome) -> None:
    game_id, before, after = outcome.table.id, outcome.before.players, outcome.table.players
    for account in after.keys() - before.keys():
        db.execute("INSERT INTO accounts VALUES (?, ?, ?)", (game_id, account, after[account]))
    if before.keys() - after.keys():
        unlink(db, game_id, outcome.forgotten)


def server_bytes(server: int, db: sqlite3.Connection) -> int:
    """What a server's games take in the database."""
    games = db.execute("SELECT id FROM games WHERE server = ?", (server,)).fetchall()
    return sum(_bytes_of(db, game_id) for (game_id,) in games)


def account_bytes(account: int, db: sqlite3.Connection) -> int:
    """What a person's games outside servers take in the database."""
    query = "SELECT id FROM games JOIN accounts ON game = id WHERE account = ? AND server < 0"
    return sum(_bytes_of(db, game_id) for (game_id,) in db.execute(query, (account,)).fetchall())


def _bytes_of(db: sqlite3.Connection, game_id: int) -> int:
    total = event_index.size_of(db, game_id)
    for table in ("journal", "snapshots", "undo"):
        query = f"SELECT total(length(CAST(body AS BLOB))) FROM {table} WHERE game = ?"
        total += int(db.execute(query, (game_id,)).fetchone()[0])
    return total
