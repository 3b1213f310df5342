"""Journal queries whose results are small enough to need no job."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from datetime import datetime
from itertools import islice, takewhile

from bot.storage.event_index import Kind
from bot.storage.journal import next_chunk
from bot.storage.unreadable import UnreadableGame, loading, logging_unreadable
from rules.model import events
from rules.model.events import Entry, events_in
from rules.model.state import Character, Idea

_MOST_BYTES = 300_000
"""The most that is loaded outside a job. An imported journal may match in every row."""
_A_FEW_ROLLS = 60_000
_SMALL_ENTRY = 200
_STEPS_SEARCHED_FOR_PLAY = 100
_STEPS_SINCE = 50


def entry_at(db: sqlite3.Connection, game_id: int, step: int) -> Entry | None:
    query = "SELECT CAST(body AS BLOB) FROM journal WHERE game = ? AND step = ?"
    return next(_readable(game_id, db.execute(query, (game_id, step)).fetchall()), None)


def last_entry(
    db: sqlite3.Connection, game_id: int, kind: Kind, subject: int | str
) -> Entry | None:
    """The latest entry with an event of this kind about this subject."""
    query = (
        "SELECT max(step) FROM event_index INDEXED BY events_by_subject"
        " WHERE game = ? AND kind = ? AND subject = ?"
    )
    ((step,),) = db.execute(query, (game_id, kind, subject)).fetchall()
    return None if step is None else entry_at(db, game_id, step)


def page_offset(page: int, on_a_page: int, count: int) -> int:
    """How many items come before a page, or before the last page if there are fewer."""
    return max(min(page - 1, (count - 1) // on_a_page), 0) * on_a_page


def latest_first(db: sqlite3.Connection, game_id: int) -> Iterator[Entry]:
    query = "SELECT CAST(body AS BLOB) FROM journal WHERE game = ? ORDER BY step DESC"
    return _readable(game_id, db.execute(query, (game_id,)))


def last_play(db: sqlite3.Connection, game_id: int) -> datetime | None:
    latest = islice(latest_first(db, game_id), _STEPS_SEARCHED_FOR_PLAY)
    return next((entry.at for entry in latest if entry.by), None)


def has_written_since(db: sqlite3.Connection, game_id: int, player: int, step: int) -> bool:
    """Whether a player has written any text since a step, or it is too far back to tell."""
    later = takewhile(lambda entry: entry.step > step, latest_first(db, game_id))
    since = list(islice(later, _STEPS_SINCE))
    own = (
        event for entry in events.standing(since) if entry.by == player for event in entry.events
    )
    return len(since) == _STEPS_SINCE or any(map(_is_writing, own))


def _is_writing(event: events.Event) -> bool:
    match event:
        case events.Narrated() | events.Noted() | events.WrittenUp():
            return True
        case events.SceneOpened():
            return event.title is not None
        case events.CharacterChanged() | events.DraftChanged() | events.Heard():
            return True
        case (
            events.ConflictChanged(change="offered") | events.RollRequestChanged(change="called_on")
        ):
            return True
        case _:
            return False


def about_roll(db: sqlite3.Connection, game_id: int, roll: int) -> list[Entry]:
    """The entry of a roll or a moment, and those that changed it, told it last or noted it.

    A scene has its number from the same count, and for one they are those that named or opened it.
    """
    casts = _latest(db, game_id, "rolled", "moment", subject=roll, room=1)
    if not casts:
        return _latest(db, game_id, "scene", subject=roll, room=_A_FEW_ROLLS)
    later = [
        *_latest(db, game_id, "undone", subject=casts[0].step, room=1),
        *_latest(db, game_id, "result_changed", subject=roll),
        *_latest(db, game_id, "narrated", subject=roll, room=1),
        *_latest(db, game_id, "noted", subject=roll, room=_A_FEW_ROLLS),
    ]
    by_step = {entry.step: entry for entry in (*casts, *later) if entry.step >= casts[0].step}
    return [by_step[step] for step in sorted(by_step)]


def cited_by(db: sqlite3.Connection, game_id: int, idea: Idea) -> list[Entry]:
    """The entries that hold what an idea quotes, as it reads now."""
    if idea.source == "loose_end":  # A correction moves it, and tying it off takes it away.
        entry = last_entry(db, game_id, "loose_end", idea.key)
    else:
        entry = entry_at(db, game_id, idea.step)
    return [entry] if entry else []


def has_changed_since_a_move(db: sqlite3.Connection, game_id: int, roll: int) -> bool:
    latest = max((entry.step for entry in about_roll(db, game_id, roll)), default=0)
    query = "SELECT 1 FROM event_index WHERE game = ? AND kind = 'moved' AND step > ? LIMIT 1"
    return not db.execute(query, (game_id, latest)).fetchall()


def recent_rolls(db: sqlite3.Connection, game_id: int) -> list[Entry]:
    kinds: tuple[Kind, ...] = ("rolled", "moment", "narrated", "result_changed", "undone")
    return _latest(db, game_id, *kinds, room=_A_FEW_ROLLS)


def the_dead(db: sqlite3.Connection, game_id: int) -> list[Character]:
    """The last hundred or so, the latest first."""
    changes = events_in(reversed(_latest(db, game_id, "died")), events.CharacterChanged)
    return [event.character for event in changes if event.change == "died"]


def latest_with(db: sqlite3.Connection, game_id: int, kind: Kind) -> list[Entry]:
    """The last few dozen entries with an event of this kind, oldest first."""
    return _latest(db, game_id, kind, room=_A_FEW_ROLLS)


def session_at(db: sqlite3.Connection, game_id: int, moment: datetime) -> int | None:
    """The session that was being played then, if it has ended since."""
    ends = _latest(db, game_id, "session_ended", room=_A_FEW_ROLLS)
    return min((entry.session for entry in ends if entry.at > moment), default=None)


def _latest(
    db: sqlite3.Connection,
    game_id: int,
    *kinds: Kind,
    subject: int | None = None,
    room: int = _MOST_BYTES,
) -> list[Entry]:
    """The last entries with an event of any of these kinds, about `subject` if one is given."""
    rows = rows_with(*kinds, has_subject=subject is not None)
    return last_entries(db, rows, game_id, subject, room)


def rows_with(*kinds: Kind, has_subject: bool = False) -> str:
    """SQL for the latest entries of these kinds. A UNION merges in order, and needs no sort."""
    about = "AND subject = :subject" if has_subject else ""
    steps = " UNION ".join(
        f"SELECT step FROM event_index WHERE game = :game AND kind = '{kind}' {about}"
        for kind in kinds
    )
    return f"FROM journal WHERE game = :game AND step IN ({steps} ORDER BY step DESC LIMIT :most)"


def last_entries(
    db: sqlite3.Connection, rows: str, game_id: int, subject: int | None, room: int = _MOST_BYTES
) -> list[Entry]:
    """As many of the last of these journal rows as fill `room` bytes, oldest first."""
    query = f"SELECT CAST(body AS BLOB) {rows} ORDER BY step DESC"
    values = {"game": game_id, "subject": subject, "most": 1 + room // _SMALL_ENTRY}
    with closing(db.execute(query, values)) as bodies:
        return list(_readable(game_id, reversed(next_chunk(bodies, room))))


def _readable(game_id: int, rows: Iterable[tuple[bytes]]) -> Iterator[Entry]:
    """Parse these rows. A damaged entry is logged and skipped."""
    for (body,) in rows:
        with suppress(UnreadableGame), logging_unreadable(), loading(game_id):
            yield Entry.model_validate_json(body)
