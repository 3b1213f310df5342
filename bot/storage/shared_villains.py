"""The rows by which tables follow a shared villain. Each game writes only its own, with no text."""

import sqlite3

from bot.storage.database import Database
from bot.storage.live_messages import Behind
from bot.storage.news import news_owed_by
from bot.storage.outbox import Owed
from rules.model.base import find
from rules.model.events import NemesisChanged, Undone
from rules.model.lineage import lineage_of
from rules.model.state import Game
from rules.store import Outcome

_DEEDS = ("adopted", "called", "defeated", "crossed_off", "lives_on")
_QUOTING = """
SELECT theirs.game FROM sightings AS ours JOIN sightings AS theirs USING (lineage)
JOIN live_messages ON live_messages.game = theirs.game
WHERE ours.game = ?1 AND theirs.game != ?1 AND (theirs.encounter OR instr(body, '"rollcall-'))
"""


def note_villains(db: sqlite3.Connection, outcome: Outcome, *, is_first: bool) -> list[Owed]:
    """Within a step's transaction. Return what it owes the server's news."""
    if takes_back := takes_back_words(outcome):
        doubt_quotations(db, outcome.table.id)
    if changes_nemeses := is_first or "nemeses" in outcome.changed:
        _note_nemeses(db, outcome, is_first=is_first)
    may_be_news = outcome.before.game.is_in_gallery and (changes_nemeses or takes_back)
    return news_owed_by(db, outcome) if may_be_news else []


def _note_nemeses(db: sqlite3.Connection, outcome: Outcome, *, is_first: bool) -> None:
    game_id, entry = outcome.table.id, outcome.entry
    before = {} if is_first else {each.id: each for each in outcome.before.game.nemeses}
    for nemesis in outcome.game.nemeses:
        if before.pop(nemesis.id, None) != nemesis:
            oath = nemesis.defeat and nemesis.defeat.oath
            facts = (lineage_of(game_id, nemesis), nemesis.bonus, oath and oath.moment)
            row = (game_id, nemesis.id, *facts, nemesis.encounter)
            db.execute("REPLACE INTO sightings VALUES (?, ?, ?, ?, ?, ?)", row)
    db.executemany(
        "UPDATE sightings SET (bonus, oath, encounter) = (NULL, NULL, NULL)"
        " WHERE game = ? AND nemesis = ?",
        [(game_id, gone) for gone in before],
    )
    for event in entry.events:
        if isinstance(event, NemesisChanged) and event.change in _DEEDS:
            db.execute(
                "INSERT INTO deeds SELECT NULL, game, nemesis, lineage, ?, ?, ?, ?"
                " FROM sightings WHERE game = ? AND nemesis = ?",
                (event.change, entry.step, entry.session, event.moment, game_id, event.nemesis),
            )
        elif isinstance(event, Undone):
            db.execute("DELETE FROM deeds WHERE game = ? AND step = ?", (game_id, event.step))


def takes_back_words(outcome: Outcome) -> bool:
    """Whether other tables' cards may now quote what this game no longer shows."""
    before, after = outcome.before.game, outcome.game
    return before.is_in_gallery and (
        bool(outcome.forgotten) or not after.is_in_gallery or _has_corrected_an_oath(before, after)
    )


def _has_corrected_an_oath(before: Game, after: Game) -> bool:
    changed = before.nemeses if before.nemeses is not after.nemeses else ()
    pairs = ((was.defeat, now.defeat) for was in changed if (now := find(after.nemeses, was.id)))
    return any(
        was and now and was.moment == now.moment and was.oath not in (None, now.oath)
        for was, now in pairs
    )


def doubt_quotations(db: sqlite3.Connection, game_id: int) -> None:
    """So that the cards which may quote this game are drawn again even after a crash."""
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
