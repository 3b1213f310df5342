"""Which messages show a game's live cards, and which of them are owed an edit."""

import json
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from bot.storage.database import Database
from bot.storage.files import StorageError, reading, writing

_STEP = "iif(json_valid(snapshots.body), json_extract(snapshots.body, '$.step'), 0)"
_PAST = "SELECT address, channel, message, 1 FROM past_cards WHERE game = ?"
_PAST_CARDS_AT_ONCE = 20


class Behind(IntEnum):
    NONE = 0
    SOME = 1
    ANY = 2
    """Any message may be stale: set by a step's commit, and cleared once the step is shown."""


class StoredMessage(NamedTuple):
    address: str
    channel: int
    id: int
    is_behind: bool = False
    is_unknown: bool = False
    """Whether its content is unknown, so that its card's next change redraws it."""
    pinged: Sequence[int] = ()


class StoredGame(NamedTuple):
    server: int
    step: int
    moved_at: int
    """The id of the interaction that last moved the game. Older messages were left behind."""
    messages: Sequence[StoredMessage]


def note_step(db: sqlite3.Connection, game_id: int) -> None:
    update = "UPDATE live_messages SET behind = ?1 WHERE game = ?2 AND behind != ?1"
    db.execute(update, (Behind.ANY.value, game_id))


class LiveMessageRows:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, game_id: int) -> StoredGame:
        rows = await self._database.read(
            f"SELECT server, {_STEP}, ifnull(moved_at, 0), ifnull(live_messages.body, '[]')"
            " FROM games JOIN snapshots ON game = id LEFT JOIN live_messages USING (game)"
            " WHERE id = ?",
            game_id,
        )
        server, step, moved_at, body = rows[0] if rows else (0, 0, 0, "[]")
        return StoredGame(server, step, moved_at, _parse(body))

    async def behind(self) -> list[tuple[int, int, Behind]]:
        """Each game that is owed edits, with its server."""
        query = (
            "SELECT game, server, max(behind) FROM (SELECT game, behind FROM live_messages"
            " WHERE behind UNION SELECT game, 1 FROM past_cards WHERE is_behind)"
            " JOIN games ON id = game GROUP BY game"
        )
        return [(game, at, Behind(how)) for game, at, how in await self._database.read(query)]

    async def save(self, game_id: int, step: int, messages: list[StoredMessage]) -> None:
        """Store the messages as of `step`. If the game has moved on, all are marked as in doubt."""
        some = Behind.SOME if any(message.is_behind for message in messages) else Behind.NONE
        await self._database.execute(
            f"REPLACE INTO live_messages SELECT game, ?, iif({_STEP} > ?, ?, ?)"
            " FROM snapshots WHERE game = ?",
            *(json.dumps(messages), step, Behind.ANY.value, some.value, game_id),
        )

    async def archive(
        self, game_id: int, past: list[tuple[int, str, int, int]]
    ) -> list[StoredMessage]:
        """Remember closed cards, each as its subject's number, its address, channel and message.

        Returns the other copies of those cards, whose rows these replace.
        """
        others = f"{_PAST} AND number = ? AND address = ? AND message != ?"
        statement = "REPLACE INTO past_cards SELECT id, ?, ?, ?, ?, 0 FROM games WHERE id = ?"

        def replace(db: sqlite3.Connection) -> list[StoredMessage]:
            replaced = [
                StoredMessage(*row)
                for number, address, _channel, message in past
                for row in db.execute(others, (game_id, number, address, message))
            ]
            db.executemany(statement, [(*each, game_id) for each in past])
            return replaced

        return await self._database.write(replace)

    async def archived(self, game_id: int, number: int) -> list[StoredMessage]:
        query = f"{_PAST} AND number = ?"
        return [StoredMessage(*row) for row in await self._database.read(query, game_id, number)]

    async def past_behind(self, game_id: int) -> list[StoredMessage]:
        """A few past cards that still show erased words, the latest first."""
        query = f"{_PAST} AND is_behind ORDER BY number DESC LIMIT {_PAST_CARDS_AT_ONCE}"
        return [StoredMessage(*row) for row in await self._database.read(query, game_id)]

    async def unarchive(self, game_id: int, messages: Sequence[StoredMessage]) -> None:
        statement = "DELETE FROM past_cards WHERE game = ? AND is_behind AND message = ?"
        rows = [(game_id, message.id) for message in messages]
        await self._database.write(lambda db: db.executemany(statement, rows))


def note_restore(restored: Path, replaced: Path) -> None:
    """Mark a restored database's cards for edits, since Discord still shows later states."""
    query = (
        f"SELECT game, {_STEP}, live_messages.body FROM snapshots JOIN live_messages USING (game)"
    )
    later = {}
    with suppress(StorageError), reading(replaced) as db:  # It may be gone, or damaged.
        later = {game: (step, cards) for game, step, cards in db.execute(query)}
    with writing(restored) as db:
        db.execute("BEGIN")
        for game, step, cards in db.execute(query).fetchall():
            if later.get(game) != (step, cards):
                known = _parse(cards) + (_parse(later[game][1]) if game in later else [])
                body = json.dumps(list({each.id: each for each in known}.values()))
                db.execute(
                    "REPLACE INTO live_messages VALUES (?, ?, ?)", (game, body, Behind.ANY.value)
                )
        db.execute("COMMIT")


def _parse(body: str) -> list[StoredMessage]:
    return [StoredMessage(*message) for message in json.loads(body)]
