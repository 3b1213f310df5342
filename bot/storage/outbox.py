"""The messages that steps owe, from their commit until Discord has taken them."""

import json
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from bot.storage.database import Database

MOST_OWED = 100
"""The most messages that one game may be owed. Beyond that the oldest are dropped."""
IS_NEWS = "ifnull(address, '') GLOB 'news-*'"
"""An SQL condition: the row is for the server's news channel."""


class Owed(NamedTuple):
    """A live card is owed by its `address`, and drawn as it is sent. Any other has a `body`."""

    channel: int
    address: str | None = None
    body: str | None = None
    players: Sequence[int] = ()
    """The ids of the players whom the message pings."""
    is_reminder: bool = False
    step: int = 0
    id: int = 0


def owe(db: sqlite3.Connection, game_id: int, step: int, messages: Sequence[Owed]) -> None:
    """Queue a step's messages in its transaction. A live card that is queued goes to the back."""
    db.executemany(
        "REPLACE INTO outbox (game, step, channel, address, body, players, is_reminder)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        [
            (game_id, step, *owed[:3], json.dumps(owed.players), owed.is_reminder)
            for owed in messages
        ],
    )
    db.execute(
        "DELETE FROM outbox WHERE game = ?1"
        " AND id <= (SELECT id FROM outbox WHERE game = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)",
        (game_id, MOST_OWED),
    )


class OutboxRows:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def games(self) -> dict[int, int]:
        """Each game that is owed a message, with its server."""
        query = "SELECT id, server FROM games WHERE id IN (SELECT game FROM outbox)"
        return dict(await self._database.read(query))

    async def of(self, game_id: int) -> list[Owed]:
        rows = await self._database.read(
            "SELECT channel, address, body, players, is_reminder, step, id FROM outbox"
            " WHERE game = ? ORDER BY id",
            game_id,
        )
        return [Owed(*row)._replace(players=json.loads(row[3])) for row in rows]

    async def add(self, game_id: int, step: int, owed: Owed) -> None:
        await self._database.write(lambda db: owe(db, game_id, step, [owed]))

    async def remove(self, owed: Owed) -> None:
        await self._database.execute("DELETE FROM outbox WHERE id = ?", owed.id)

    async def remove_card(self, game_id: int, address: str, up_to_step: int) -> None:
        statement = "DELETE FROM outbox WHERE game = ? AND address = ? AND step <= ?"
        await self._database.execute(statement, game_id, address, up_to_step)
