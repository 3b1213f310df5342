"""The engine's store. A snapshot, its events and the interaction's id are one transaction."""

import json
import sqlite3

from bot.storage import journal
from bot.storage.database import Database, Row
from rules.events import GameChanged
from rules.refusals import AlreadyDone, NotAllowed
from rules.state import FORMAT, Game
from rules.store import Home, Outcome, Table

_LOAD = """
SELECT server, channel, body, (
    SELECT json_group_array(json_array(account, player)) FROM accounts WHERE game = games.id
)
FROM games JOIN snapshots ON snapshots.game = games.id WHERE games.id = ?
"""


class ChannelTaken(NotAllowed):
    def __init__(self) -> None:
        super().__init__(
            "This channel already has a game. Join it, end it first, or use another channel."
        )


def load_table(db: sqlite3.Connection, game_id: int) -> Table | None:
    return _table(game_id, db.execute(_LOAD, (game_id,)).fetchall())


def _table(game_id: int, rows: list[Row]) -> Table | None:
    if not rows:
        return None
    server, channel, body, accounts = rows[0]
    players = dict(json.loads(accounts))
    return Table(game_id, Game.model_validate_json(body), players, Home(server, channel))


class SqliteStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def game_in(self, channel: int, parent: int | None) -> int | None:
        """The game that a place plays: running before ended, and its own before its parent's."""
        rows = await self._database.read(
            "SELECT id FROM games WHERE channel IN (?1, ?2)"
            " ORDER BY ended, channel != ?1, id DESC LIMIT 1",
            channel,
            parent,
        )
        return int(rows[0][0]) if rows else None

    async def load(self, game_id: int) -> Table | None:
        return _table(game_id, await self._database.read(_LOAD, game_id))

    async def before_step(self, game_id: int, step: int) -> Game | None:
        return None

    async def commit(self, outcome: Outcome, key: int | None) -> None:
        table = outcome.table
        snapshot = outcome.game.model_dump_json()
        entry = journal.row_of(table.id, outcome.entry) if outcome.entry.events else None

        def work(db: sqlite3.Connection) -> None:
            if key is not None:
                _claim_key(db, key, outcome.entry.at.timestamp())
            _write_listing(db, outcome)
            db.execute("REPLACE INTO snapshots VALUES (?, ?, ?)", (table.id, FORMAT, snapshot))
            if entry:
                db.execute(journal.INSERT, entry)
            if table.players is not outcome.before.players:
                _write_accounts(db, outcome)

        await self._database.write(work)


def _claim_key(db: sqlite3.Connection, key: int, at: float) -> None:
    if not db.execute(
        "INSERT OR IGNORE INTO played_interactions VALUES (?, ?)", (key, at)
    ).rowcount:
        raise AlreadyDone("That has already been done.")


def _write_listing(db: sqlite3.Connection, outcome: Outcome) -> None:
    table = outcome.table
    if _is_first(outcome):
        added = db.execute(
            "INSERT OR IGNORE INTO games (id, server, channel) VALUES (?, ?, ?)",
            (table.id, *table.home),
        )
        if not added.rowcount:
            raise ChannelTaken
    if outcome.game.ended != outcome.before.game.ended:
        db.execute("UPDATE games SET ended = ? WHERE id = ?", (outcome.game.ended, table.id))


def _write_accounts(db: sqlite3.Connection, outcome: Outcome) -> None:
    before, after = outcome.before.players, outcome.table.players
    for account in after.keys() - before.keys():
        db.execute(
            "INSERT INTO accounts VALUES (?, ?, ?)", (outcome.table.id, account, after[account])
        )


def _is_first(outcome: Outcome) -> bool:
    return any(
        isinstance(event, GameChanged) and event.change != "ended" for event in outcome.entry.events
    )
