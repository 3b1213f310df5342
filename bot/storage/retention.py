"""What expires: interaction ids and saved forms after a day, a removed server after thirty."""

import json
import sqlite3
from collections.abc import Iterable
from datetime import datetime, timedelta

from bot.storage.database import Database

SHORT_LIVED = timedelta(days=1)
REMOVED_SERVERS_KEPT = timedelta(days=30)


class Retention:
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
        removal = "INSERT OR IGNORE INTO removed_servers VALUES (?, ?)"
        await self._database.execute(removal, server, now.timestamp())

    async def server_added(self, server: int) -> None:
        await self._database.execute("DELETE FROM removed_servers WHERE server = ?", server)

    async def compare_servers(self, current: Iterable[int], now: datetime) -> None:
        """Catch up on the servers that removed or added the bot while it was not listening."""
        listed = json.dumps(list(current))

        def work(db: sqlite3.Connection) -> None:
            db.execute(
                "DELETE FROM removed_servers WHERE server IN (SELECT value FROM json_each(?))"
                " OR server NOT IN (SELECT server FROM games)",
                (listed,),
            )
            db.execute(
                "DELETE FROM news_channels WHERE server NOT IN (SELECT value FROM json_each(?))",
                (listed,),
            )
            db.execute(
                "INSERT OR IGNORE INTO removed_servers SELECT DISTINCT server, ? FROM games"
                " WHERE server NOT IN (SELECT value FROM json_each(?))",
                (now.timestamp(), listed),
            )

        await self._database.write(work)

    async def abandoned_games(self, now: datetime) -> list[int]:
        rows = await self._database.read(
            "SELECT id FROM games JOIN removed_servers USING (server) WHERE at <= ?",
            (now - REMOVED_SERVERS_KEPT).timestamp(),
        )
        return [game_id for (game_id,) in rows]
