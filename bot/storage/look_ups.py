"""Small questions to a journal, which need no job. They find entries by their stored JSON.

Inside a player's text the quotes would be escaped, so no text can match.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice

from bot.storage.journal import Topic, piece
from bot.storage.unreadable import UnreadableGame, loading, logging_unreadable
from rules.model import events
from rules.model.events import Entry
from rules.model.state import Character, Foe

_LOOK_UP = 300_000
"""The most bytes that are loaded outside a job. An imported journal may match in every row."""
_A_FEW_ROLLS = 60_000
_CLOCKS_STEPS = 100
_CHANGES = ("traded", "cut_short", "deadly", "passed")


def latest_first(db: sqlite3.Connection, game_id: int) -> Iterator[Entry]:
    query = "SELECT CAST(body AS BLOB) FROM journal WHERE game = ? ORDER BY step DESC"
    return _readable(game_id, db.execute(query, (game_id,)))


def about_roll(db: sqlite3.Connection, game_id: int, roll: int) -> list[Entry]:
    """The entry of a roll or a moment, and those that changed it, told it last or noted it."""
    cast = _latest(db, game_id, f'"roll":{{"id":{roll},', f'"moment":{roll},', room=1)
    if not cast:
        return []
    changes = _latest(
        db, game_id, *(f'"{change}","result":{roll},' for change in _CHANGES), after=cast[0].step
    )
    told = _latest(db, game_id, f'"narrated","result":{roll},', room=1, after=cast[0].step)
    notes = _latest(db, game_id, f'"result":{roll},"note"', room=_A_FEW_ROLLS, after=cast[0].step)
    undone = _latest(db, game_id, f'"undone","step":{cast[0].step}}}', after=cast[0].step)
    return sorted([*cast, *undone, *changes, *told, *notes], key=lambda entry: entry.step)


def has_changed_since_a_move(db: sqlite3.Connection, game_id: int, roll: int) -> bool:
    latest = max((entry.step for entry in about_roll(db, game_id, roll)), default=0)
    query = "SELECT 1 FROM journal WHERE game = ? AND step > ? AND instr(body, ?)"
    return db.execute(query, (game_id, latest, '"change":"moved"')).fetchone() is None


def recent_rolls(db: sqlite3.Connection, game_id: int) -> list[Entry]:
    kinds = (f'"kind":"{kind}"' for kind in ("rolled", "narrated", "result_changed", "undone"))
    return _latest(db, game_id, *kinds, '"moment":', room=_A_FEW_ROLLS)


def about_nemesis(db: sqlite3.Connection, game_id: int, nemesis: int) -> list[Entry]:
    marks = (
        f'"nemesis":{nemesis},',
        f'"forebear":{nemesis}',
        '"of_nemesis":true',
        '"kind":"undone"',
    )
    return _latest(db, game_id, *marks, topic=Topic.LASTING)


def crossed_off(db: sqlite3.Connection, game_id: int) -> list[Foe]:
    marks = ('"change":"crossed_off"', '"change":"fell_elsewhere"', '"kind":"undone"')
    entries = _latest(db, game_id, *marks, topic=Topic.LASTING, room=_A_FEW_ROLLS)
    return [
        Foe(id=event.nemesis, name=event.name, bonus=event.bonus)
        for entry in reversed(events.standing(entries))
        for event in entry.events
        if isinstance(event, events.NemesisChanged) and event.change != "adopted"
    ]


def entry_at(db: sqlite3.Connection, game_id: int, step: int) -> Entry | None:
    query = "SELECT CAST(body AS BLOB) FROM journal WHERE game = ? AND step = ?"
    return next(_readable(game_id, db.execute(query, (game_id, step)).fetchall()), None)


def last_play(db: sqlite3.Connection, game_id: int) -> datetime | None:
    played = (entry.at for entry in islice(latest_first(db, game_id), _CLOCKS_STEPS) if entry.by)
    return next(played, None)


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
    is_lasting = topic is Topic.LASTING
    rows_of = "journal INDEXED BY lasting WHERE topic = 2" if is_lasting else "journal WHERE topic"
    rows = db.execute(
        f"SELECT CAST(body AS BLOB) FROM {rows_of} AND game = ? AND step > ?"
        f" AND session = ifnull(?, session) AND ({' OR '.join(['instr(body, ?)'] * len(marks))})"
        " ORDER BY step DESC",
        (game_id, after, session, *marks),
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
