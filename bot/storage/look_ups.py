"""Small questions to a journal, which need no job. They find entries by their stored JSON.

Inside a player's text the quotes would be escaped, so no text can match.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime

from bot.storage.journal import Topic, piece
from bot.storage.unreadable import UnreadableGame, loading, logging_unreadable
from rules.model import events
from rules.model.events import Entry
from rules.model.state import Character

_LOOK_UP = 300_000
"""The most bytes that are loaded outside a job. An imported journal may match in every row."""
_A_FEW_ROLLS = 60_000
_CHANGES = ("traded", "cut_short", "deadly", "passed")


def latest_first(db: sqlite3.Connection, game_id: int) -> Iterator[Entry]:
    query = "SELECT CAST(body AS BLOB) FROM journal WHERE game = ? ORDER BY step DESC"
    return _readable(game_id, db.execute(query, (game_id,)))


def about_roll(db: sqlite3.Connection, game_id: int, roll: int) -> list[Entry]:
    """A roll's entry, and those that changed its result, told it last or put a note on it."""
    cast = _latest(db, game_id, f'"roll":{{"id":{roll},', room=1)
    if not cast:
        return []
    changes = _latest(
        db, game_id, *(f'"{change}","result":{roll},' for change in _CHANGES), after=cast[0].step
    )
    told = _latest(db, game_id, f'"narrated","result":{roll},', room=1, after=cast[0].step)
    notes = _latest(db, game_id, f'"result":{roll},"note"', room=_A_FEW_ROLLS, after=cast[0].step)
    return sorted([*cast, *changes, *told, *notes], key=lambda entry: entry.step)


def recent_rolls(db: sqlite3.Connection, game_id: int) -> list[Entry]:
    kinds = (f'"kind":"{kind}"' for kind in ("rolled", "narrated", "result_changed"))
    return _latest(db, game_id, *kinds, room=_A_FEW_ROLLS)


def recent_loose_ends(db: sqlite3.Connection, game_id: int) -> list[Entry]:
    marks = ('"bargains":[{', '"is_loose":true', '"kind":"tied_off"')
    return _latest(db, game_id, *marks, topic=Topic.LASTING)


def write_up_of(db: sqlite3.Connection, game_id: int, session: int) -> events.WrittenUp:
    entries = _latest(db, game_id, '"kind":"written_up"', room=1, session=session)
    found = (e for entry in entries for e in entry.events if isinstance(e, events.WrittenUp))
    return next(found, events.WrittenUp(title=None, summary=None))


def session_at(db: sqlite3.Connection, game_id: int, moment: datetime) -> int | None:
    """The session that was being played then, if it has ended since."""
    ends = _latest(db, game_id, '"kind":"session_ended"', room=_A_FEW_ROLLS)
    return min((entry.session for entry in ends if entry.at > moment), default=None)


def _latest(
    db: sqlite3.Connection,
    game_id: int,
    *marks: str,
    room: int = _LOOK_UP,
    after: int = -1,
    topic: Topic = Topic.STORY,
    session: int | None = None,
) -> list[Entry]:
    """The last entries that hold any of these marks, in order, until they have filled `room`."""
    rows = db.execute(
        "SELECT CAST(body AS BLOB) FROM journal WHERE game = ? AND step > ? AND topic >= ?"
        f" AND session = ifnull(?, session) AND ({' OR '.join(['instr(body, ?)'] * len(marks))})"
        " ORDER BY step DESC",
        (game_id, after, topic.value, session, *marks),
    )
    return list(_readable(game_id, reversed(piece(rows, room))))


def the_dead(db: sqlite3.Connection, game_id: int) -> list[Character]:
    """The last hundred or so."""
    rows = db.execute(
        "SELECT CAST(body AS BLOB) FROM journal INDEXED BY deaths"
        """ WHERE game = ? AND instr(body, '"change":"died"') ORDER BY step DESC""",
        (game_id,),
    )
    return [
        event.character
        for entry in _readable(game_id, piece(rows, _LOOK_UP))
        for event in entry.events
        if isinstance(event, events.CharacterChanged) and event.change == "died"
    ]


def _readable(game_id: int, rows: Iterable[tuple[bytes]]) -> Iterator[Entry]:
    """Play can do without a damaged entry."""
    for (body,) in rows:
        with suppress(UnreadableGame), logging_unreadable(), loading(game_id):
            yield Entry.model_validate_json(body)
