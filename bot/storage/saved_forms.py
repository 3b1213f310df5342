"""What was typed into a refused form, kept so that the form can be opened again."""

import json
from collections.abc import Mapping
from datetime import datetime

from bot.controls import Press
from bot.storage.database import Database


class SavedForms:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def save(
        self, form_id: int, account: int, press: Press, values: Mapping[str, str], at: datetime
    ) -> None:
        await self._database.execute(
            "REPLACE INTO saved_forms VALUES (?, ?, ?, ?, ?, ?)",
            *(form_id, account, press.game, at.timestamp(), press.encode()),
            json.dumps(dict(values)),
        )

    async def load(self, form_id: int, account: int) -> tuple[Press, dict[str, str]] | None:
        rows = await self._database.read(
            "SELECT control, body FROM saved_forms WHERE id = ? AND account = ?", form_id, account
        )
        return (Press.decode(rows[0][0]), json.loads(rows[0][1])) if rows else None
