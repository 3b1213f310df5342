"""What was typed into a refused form, kept so that the form can be opened again."""

import json
import sqlite3
from collections.abc import Mapping
from datetime import datetime

from bot.storage.database import Database
from bot.storage.eraser import schedule_erasure
from bot.ui.controls import Press

KEPT_FOR_EACH = 10


class SavedForms:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def save(
        self, form_id: int, account: int, press: Press, values: Mapping[str, str], at: datetime
    ) -> None:
        body = json.dumps(dict(values))

        def work(db: sqlite3.Connection) -> None:
            row = (form_id, account, press.game, at.timestamp(), press.encode(), body)
            db.execute("REPLACE INTO saved_forms VALUES (?, ?, ?, ?, ?, ?)", row)
            db.execute(
                "DELETE FROM saved_forms WHERE account = ?1 AND id NOT IN"
                " (SELECT id FROM saved_forms WHERE account = ?1 ORDER BY id DESC LIMIT ?2)",
                (account, KEPT_FOR_EACH),
            )

        await self._database.write(work)

    async def load(self, form_id: int, account: int) -> tuple[Press, dict[str, str]] | None:
        rows = await self._database.read(
            "SELECT control, body FROM saved_forms WHERE id = ? AND account = ?", form_id, account
        )
        return (Press.decode(rows[0][0]), json.loads(rows[0][1])) if rows else None

    async def of(self, account: int) -> list[dict[str, str]]:
        rows = await self._database.read("SELECT body FROM saved_forms WHERE account = ?", account)
        return [json.loads(body) for (body,) in rows]

    async def erase(self, account: int) -> None:
        def work(db: sqlite3.Connection) -> None:
            db.execute("DELETE FROM saved_forms WHERE account = ?", (account,))
            schedule_erasure(db, 0, ())  # No journal is involved, but the files are to be cleaned.

        await self._database.write(work)
