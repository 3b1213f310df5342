"""The rows by which tables follow a shared villain. Each game writes only its own, with no text."""

import sqlite3
from collections.abc import Iterable

from bot.storage.database import Database
from bot.storage.live_messages import Behind
from bot.storage.news import news_owed_by
from bot.storage.outbox import Owed
from rules.model.base import find
from rules.model.events import Narrated, NemesisChanged, Undone, events_in
from rules.model.lineage import lineage_of
from rules.model.state import Nemesis
from rules.store import Outcome, Table

_DEEDS = ("adopted", "called", "defeated", "crossed_off", "lives_on")
_SIGHTED = """
REPLACE INTO sightings SELECT ?1, ?2, ?3, ?4, iif(?5, ifnull(max(id), 0), NULL), ?6
FROM deeds WHERE (game, nemesis, change, moment) = (?1, ?2, 'defeated', ?5)
"""
_QUOTING = """
SELECT theirs.game FROM sightings AS ours JOIN sightings AS theirs USING (lineage)
JOIN live_messages ON live_messages.game = theirs.game
WHERE ours.game = ?1 AND theirs.game != ?1 AND (theirs.encounter OR instr(body, '"rollcall-'))
"""


def note_villains(db: sqlite3.Connection, outcome: Outcome, *, is_first: bool) -> list[Owed]:
    """Write a step's deeds and sightings in its transaction, and return the news that it owes."""
    if takes_back := takes_back_words(outcome):
        doubt_quotations(db, outcome.table.id)
    if changes_nemeses := is_first or "nemeses" in outcome.changed:
        _note_deeds(db, outcome)
        _note_sightings(db, outcome.table, () if is_first else outcome.before.game.nemeses)
    may_be_news = outcome.before.game.is_in_gallery and (changes_nemeses or takes_back)
    return news_owed_by(db, outcome) if may_be_news else []


def _note_deeds(db: sqlite3.Connection, outcome: Outcome) -> None:
    game_id, entry = outcome.table.id, outcome.entry
    known = (*outcome.game.nemeses, *outcome.before.game.nemeses)
    for event in events_in([entry], NemesisChanged):
        if event.change in _DEEDS and (nemesis := find(known, event.nemesis)):
            villain = (game_id, nemesis.id, lineage_of(game_id, nemesis))
            deed = (event.change, entry.step, entry.session, event.moment)
            db.execute("INSERT INTO deeds VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", (*villain, *deed))
    for undone in events_in([entry], Undone):
        db.execute("DELETE FROM deeds WHERE game = ? AND step = ?", (game_id, undone.step))


def _note_sightings(db: sqlite3.Connection, table: Table, were: Iterable[Nemesis]) -> None:
    before = {nemesis.id: nemesis for nemesis in were}
    for nemesis in table.game.nemeses:
        if before.pop(nemesis.id, None) != nemesis:
            oath = nemesis.defeat and nemesis.defeat.oath
            villain = (table.id, nemesis.id, lineage_of(table.id, nemesis))
            db.execute(_SIGHTED, (*villain, nemesis.bonus, oath and oath.moment, nemesis.encounter))
    db.executemany(
        "UPDATE sightings SET (bonus, oath, encounter) = (NULL, NULL, NULL)"
        " WHERE game = ? AND nemesis = ?",
        [(table.id, gone) for gone in before],
    )


def takes_back_words(outcome: Outcome) -> bool:
    """Whether other tables' cards may now quote what this game no longer shows."""
    before = outcome.before.game
    told = (find(before.moments, each.result) for each in events_in([outcome.entry], Narrated))
    return before.is_in_gallery and (
        bool(outcome.forgotten)
        or not outcome.game.is_in_gallery
        or any(was and was.change == "defeated" and was.narration for was in told)
    )


def doubt_quotations(db: sqlite3.Connection, game_id: int) -> None:
    """Mark other games' cards that may quote this one as stale, durably across a crash."""
    update = f"UPDATE live_messages SET behind = ?2 WHERE game IN ({_QUOTING})"
    db.execute(update, (game_id, Behind.ANY.value))


class SharedVillains:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def lineage(self, game_id: int, nemesis: int) -> str:
        query = "SELECT lineage FROM sightings WHERE game = ? AND nemesis = ?"
        rows = await self._database.read(query, game_id, nemesis)
        return str(rows[0][0]) if rows else f"{game_id}-{nemesis}"

    async def listings(self, server: int, lineage: str) -> list[tuple[int, int]]:
        """Each game in this server's gallery that has had a villain, and its id there.

        Its first game leads, and then those where it is strongest.
        """
        rows = await self._database.read(
            "SELECT game, nemesis FROM sightings JOIN games ON id = game"
            " WHERE lineage = ? AND server = ? AND gallery"
            " ORDER BY lineage != game || '-' || nemesis, bonus DESC, game",
            *(lineage, server),
        )
        return [(game_id, nemesis) for game_id, nemesis in rows]

    async def quoting(self, game_id: int) -> set[int]:
        """The other games that have a card open which may quote this one."""
        return {other for (other,) in await self._database.read(_QUOTING, game_id)}
