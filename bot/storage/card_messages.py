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


class Behind(IntEnum):
    NONE = 0
    SOME = 1
    ANY = 2
    """Set with each step and cleared once it is shown, so that a crash between leaves a trace."""


class CardMessage(NamedTuple):
    address: str
    channel: int
    message: int
    is_behind: bool = False
    is_in_doubt: bool = False
    """It may look as an older release drew it, so its next change of state redraws it."""
    called: Sequence[int] = ()


def note_step(db: sqlite3.Connection, game_id: int) -> None:
    update = "UPDATE card_messages SET behind = ?1 WHERE game = ?2 AND behind != ?1"
    db.execute(update, (Behind.ANY.value, game_id))


class CardMessages:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, game_id: int) -> list[CardMessage]:
        query = "SELECT body, behind FROM card_messages WHERE game = ?"
        return [
            message._replace(is_behind=True) if behind == Behind.ANY else message
            for body, behind in await self._database.read(query, game_id)
            for message in _parse(body)
        ]

    async def save(self, game_id: int, messages: list[CardMessage], *, mid_step: bool) -> None:
        some = any(message.is_behind for message in messages)
        behind = Behind.ANY if mid_step else Behind.SOME if some else Behind.NONE
        statement = "REPLACE INTO card_messages SELECT id, ?, ? FROM games WHERE id = ?"
        await self._database.execute(statement, json.dumps(messages), behind.value, game_id)

    async def put_by(self, game_id: int, past: list[tuple[int, str, int, int]]) -> None:
        """Each is a result's number, and the address, channel and message of one of its cards."""
        statement = "REPLACE INTO past_cards SELECT id, ?, ?, ?, ? FROM games WHERE id = ?"
        await self._database.write(
            lambda db: db.executemany(statement, [(*p, game_id) for p in past])
        )

    async def put_by_for(self, game_id: int, number: int) -> list[CardMessage]:
        query = "SELECT address, channel, message FROM past_cards WHERE game = ? AND number = ?"
        rows = await self._database.read(query, game_id, number)
        return [CardMessage(address, channel, message, True) for address, channel, message in rows]

    async def games_behind(self, after: int, most: int) -> list[int]:
        query = "SELECT game FROM card_messages WHERE behind AND game > ? ORDER BY game LIMIT ?"
        return [game_id for (game_id,) in await self._database.read(query, after, most)]


def note_restore(restored: Path, replaced: Path) -> None:
    """The channels do not go back with the database, so the cards that they show are owed edits."""
    query = (
        "SELECT game, iif(json_valid(s.body), json_extract(s.body, '$.step'), NULL), c.body"
        " FROM snapshots AS s JOIN card_messages AS c USING (game)"
    )
    later = {}
    with suppress(StorageError), reading(replaced) as db:  # It may be gone, or damaged.
        later = {game: (step, cards) for game, step, cards in db.execute(query)}
    with writing(restored) as db:
        db.execute("BEGIN")
        for game, step, cards in db.execute(query).fetchall():
            if later.get(game) != (step, cards):
                known = _parse(cards) + (_parse(later[game][1]) if game in later else [])
                body = json.dumps(list({each.message: each for each in known}.values()))
                db.execute(
                    "REPLACE INTO card_messages VALUES (?, ?, ?)", (game, body, Behind.ANY.value)
                )
        db.execute("COMMIT")


def _parse(body: str) -> list[CardMessage]:
    stored = json.loads(body)
    if isinstance(stored, dict):  # As databases before format 4 have it.
        return [
            CardMessage(address, channel, message, is_in_doubt=True)
            for address, (channel, message) in stored.items()
        ]
    return [CardMessage(*message) for message in stored]
