"""Which games share a villain, what they have yet to hear of it, and where a server's news goes."""

import sqlite3
from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.storage.database import Database
from rules.model.base import find
from rules.model.events import NemesisChanged, Undone
from rules.model.lineage import lineage_of, origin_of
from rules.model.state import Nemesis, Rumour
from rules.store import Outcome

Change = Rumour | Literal["inherited", "restored"]


class Unheard(NamedTuple):
    id: int
    game: int
    step: int
    nemesis: int
    lineage: str
    change: Change
    at: float


def note_villains(db: sqlite3.Connection, outcome: Outcome) -> bool:
    """Within a step's transaction. Returns whether other tables may have something to hear."""
    game_id, entry = outcome.table.id, outcome.entry
    for event in entry.events:
        if isinstance(event, NemesisChanged) and event.change == "adopted":
            adopted = find(outcome.game.nemeses, event.nemesis)
            row = (game_id, event.nemesis, adopted and adopted.lineage)
            db.execute("INSERT OR IGNORE INTO adoptions VALUES (?, ?, ?)", row)
    rumours = list(_rumours(outcome)) if outcome.game.settings.gallery else []
    db.executemany(
        "INSERT INTO rumours SELECT NULL, ?1, ?2, ?3, ?4, ?5, ?6"
        " WHERE EXISTS (SELECT 1 FROM adoptions WHERE lineage = ?4)",
        [
            (game_id, entry.step, n.id, lineage_of(game_id, n), change, entry.at.timestamp())
            for n, change in rumours
        ],
    )
    return bool(rumours)


def _rumours(outcome: Outcome) -> Iterator[tuple[Nemesis, Change]]:
    before, after = outcome.before.game, outcome.game
    for event in outcome.entry.events:
        match event:
            case NemesisChanged(change="defeated" | "crossed_off" as change):
                yield from ((n, change) for n in before.nemeses if n.id == event.nemesis)
            case Undone():
                undone = (m for m in after.moments if m.is_undone and m not in before.moments)
                for moment in (m for m in undone if m.change in ("defeated", "crossed_off")):
                    back: Change = "undone" if moment.change == "defeated" else "restored"
                    yield from ((n, back) for n in after.nemeses if find(moment.foes, n.id))
            case NemesisChanged(change="inherited") if event.nemesis == after.nemeses[-1].id:
                yield from ((n, "inherited") for n in before.fallen if n.id == event.forebear)


class SharedVillains:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def unheard(self) -> list[Unheard]:
        return [
            Unheard(*row) for row in await self._database.read("SELECT * FROM rumours ORDER BY id")
        ]

    async def heard(self, rumour: Unheard) -> None:
        await self._database.execute("DELETE FROM rumours WHERE id = ?", rumour.id)

    async def lineage(self, game_id: int, nemesis: int) -> str:
        query = "SELECT lineage FROM adoptions WHERE game = ? AND nemesis = ?"
        rows = await self._database.read(query, game_id, nemesis)
        return str(rows[0][0]) if rows else f"{game_id}-{nemesis}"

    async def listings(self, server: int, lineage: str) -> list[tuple[int, int]]:
        """Each game in this server's gallery that has had a villain, and its id there."""
        rows = await self._database.read(
            "SELECT game, nemesis FROM (SELECT game, nemesis FROM adoptions WHERE lineage = ?"
            " UNION SELECT ?, ?) JOIN games ON id = game WHERE server = ? AND gallery ORDER BY "
            "game",
            *(lineage, *origin_of(lineage), server),
        )
        return [(game_id, nemesis) for game_id, nemesis in rows]

    async def news_channel(self, server: int) -> int | None:
        rows = await self._database.read(
            "SELECT channel FROM news_channels WHERE server = ?", server
        )
        return int(rows[0][0]) if rows else None

    async def set_news_channel(self, server: int, channel: int | None) -> None:
        if channel is None:
            await self._database.execute("DELETE FROM news_channels WHERE server = ?", server)
        else:
            await self._database.execute(
                "REPLACE INTO news_channels VALUES (?, ?)", server, channel
            )
