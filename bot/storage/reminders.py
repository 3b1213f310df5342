"""The clock's reminders, from the step that commits them until Discord has taken them."""

import json
import sqlite3
from datetime import UTC, datetime
from typing import NamedTuple

from bot.storage.database import Database
from rules.model.events import Entry, Reminded

_ONE = "WHERE game = ? AND step = ? AND subject = ?"


class Reminder(NamedTuple):
    game: int
    step: int
    call: Reminded
    due_at: datetime
    in_doubt_since: float | None
    """When an attempt began that may have reached Discord."""

    @property
    def key(self) -> tuple[int, int, int]:
        return self.game, self.step, self.call.subject


def owe_reminders(db: sqlite3.Connection, game_id: int, entry: Entry) -> None:
    for call in entry.events:
        if isinstance(call, Reminded):
            db.execute(
                "INSERT INTO reminders VALUES (?, ?, ?, ?, ?, ?, NULL)",
                (
                    game_id,
                    entry.step,
                    call.subject,
                    call.reason,
                    json.dumps(call.players),
                    entry.at.timestamp(),
                ),
            )


class Reminders:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def owed(self) -> list[Reminder]:
        rows = await self._database.read("SELECT * FROM reminders ORDER BY due_at")
        return [
            Reminder(
                game,
                step,
                Reminded(subject=subject, reason=reason, players=json.loads(players)),
                datetime.fromtimestamp(due_at, UTC),
                in_doubt_since,
            )
            for game, step, subject, reason, players, due_at, in_doubt_since in rows
        ]

    async def mark_in_doubt(self, reminder: Reminder, since: float | None) -> bool:
        """Return whether it is still owed."""
        update = f"UPDATE reminders SET in_doubt_since = ? {_ONE}"
        return bool(await self._database.execute(update, since, *reminder.key))

    async def remove(self, reminder: Reminder) -> None:
        await self._database.execute(f"DELETE FROM reminders {_ONE}", *reminder.key)
