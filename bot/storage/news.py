"""A server's news channel, and the line that a step owes it."""

import sqlite3
from datetime import timedelta

from bot.storage.database import Database
from bot.storage.outbox import IS_NEWS, Owed
from rules.model.events import NemesisChanged, Undone, events_in
from rules.store import Outcome

NEWS_PAUSE = timedelta(hours=1)
"""The least time between two lines of one kind, from one table about one villain."""

_CHANNEL = "SELECT channel FROM news_channels WHERE server = ?"
_IF_SHARED_AND_DUE = """
INSERT INTO news_lines SELECT game, lineage, :change, :at FROM sightings AS ours
WHERE game = :game AND nemesis = :nemesis
AND EXISTS (SELECT 1 FROM sightings WHERE lineage = ours.lineage AND game != :game)
ON CONFLICT (game, lineage, change) DO UPDATE SET at = :at WHERE at <= :at - :pause
"""


def news_owed_by(db: sqlite3.Connection, outcome: Outcome) -> list[Owed]:
    """The news line that a step owes, if any. Drops unsent lines that the step took back."""
    table, entry = outcome.table, outcome.entry
    unsent = f"DELETE FROM outbox WHERE game = ? AND {IS_NEWS}"
    if not table.game.is_in_gallery:
        db.execute(unsent, (table.id,))
        return []
    for undone in events_in([entry], Undone):
        db.execute(f"{unsent} AND step = ?", (table.id, undone.step))
    for event in events_in([entry], NemesisChanged):
        if event.moment and event.change in ("defeated", "crossed_off", "inherited"):
            channel = _channel_of(db, table.home.server)
            line = {
                "game": table.id,
                "nemesis": event.forebear if event.change == "inherited" else event.nemesis,
                "change": event.change,
                "at": entry.at.timestamp(),
                "pause": NEWS_PAUSE.total_seconds(),
            }
            if channel and db.execute(_IF_SHARED_AND_DUE, line).rowcount:
                return [Owed(channel, f"news-{event.moment}", is_reminder=True)]
    return []


def _channel_of(db: sqlite3.Connection, server: int) -> int | None:
    rows = db.execute(_CHANNEL, (server,)).fetchall()
    return int(rows[0][0]) if rows else None


class NewsChannels:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, server: int) -> int | None:
        rows = await self._database.read(_CHANNEL, server)
        return int(rows[0][0]) if rows else None

    async def set(self, server: int, channel: int | None) -> None:
        """Set or clear the news channel, and drop the lines that the former one is still owed."""

        def work(db: sqlite3.Connection) -> None:
            db.execute(
                f"DELETE FROM outbox WHERE {IS_NEWS} AND channel = ? AND channel IS NOT ?",
                (_channel_of(db, server), channel),
            )
            db.execute("DELETE FROM news_channels WHERE server = ?", (server,))
            if channel:
                db.execute("INSERT INTO news_channels VALUES (?, ?)", (server, channel))

        await self._database.write(work)
