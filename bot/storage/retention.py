"""What expires: interaction ids and saved forms after a day, an abandoned game after thirty."""

import json
import sqlite3
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import takewhile

from bot.storage import look_ups
from bot.storage.database import Database

SHORT_LIVED = timedelta(days=1)
ABANDONED_GAMES_KEPT = timedelta(days=30)

_STARTED_AT = "(games.id >> 22) / 1000 + 1420070400"
"""A game's id is that of the interaction that started it, which holds the time."""


class Retention:
    """Prunes expired rows, and records which servers have added or removed the bot."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def prune(self, now: datetime) -> None:
        oldest = (now - SHORT_LIVED).timestamp()
        await self._database.execute("DELETE FROM saved_forms WHERE at < ?", oldest)
        some_ids = (
            "DELETE FROM played_interactions WHERE at < ? AND id IN"
            " (SELECT id FROM played_interactions ORDER BY id LIMIT 5000)"
        )
        while await self._database.execute(some_ids, oldest):
            pass

    async def server_removed(self, server: int, now: datetime) -> None:
        await self._database.execute("REPLACE INTO servers VALUES (?, ?)", server, now.timestamp())

    async def server_added(self, server: int) -> None:
        await self._database.execute("REPLACE INTO servers VALUES (?, NULL)", server)

    async def compare_servers(self, current: Iterable[int], now: datetime) -> None:
        """Catch up on the servers that removed or added the bot while it was not listening."""
        listed, absent = json.dumps(list(current)), "NOT IN (SELECT value FROM json_each(?))"

        def work(db: sqlite3.Connection) -> None:
            db.execute("REPLACE INTO servers SELECT value, NULL FROM json_each(?)", (listed,))
            db.execute(
                f"UPDATE servers SET left_at = ? WHERE left_at IS NULL AND id {absent}",
                (now.timestamp(), listed),
            )
            db.execute("DELETE FROM servers WHERE left_at AND id NOT IN (SELECT server FROM games)")
            db.execute(f"DELETE FROM news_channels WHERE server {absent}", (listed,))

        await self._database.write(work)


def abandoned_games(now: datetime, db: sqlite3.Connection) -> list[int]:
    """The games whose server removed the bot long ago, and that nobody has played for as long.

    One that was started after the removal never had the bot, and stays.
    """
    long_ago = now - ABANDONED_GAMES_KEPT
    query = (
        "SELECT games.id FROM games JOIN servers ON servers.id = server"
        f" WHERE left_at <= ? AND {_STARTED_AT} <= left_at"
    )
    left = [game_id for (game_id,) in db.execute(query, (long_ago.timestamp(),))]
    return [game_id for game_id in left if not _is_played_since(long_ago, db, game_id)]


def _is_played_since(time: datetime, db: sqlite3.Connection, game_id: int) -> bool:
    recent = takewhile(lambda entry: entry.at > time, look_ups.latest_first(db, game_id))
    return any(entry.by for entry in recent)
