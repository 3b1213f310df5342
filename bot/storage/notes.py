"""Finding notes and kept posts again, so that their authors can correct or remove them."""

import json
import sqlite3
from collections.abc import Collection

from bot.chronicle.notes import KeptNote, OwnNotes
from bot.storage.event_index import Kind
from bot.storage.look_ups import entry_at
from rules.model.events import Entry, Narrated, Noted, events_in

_THEIRS = """
FROM event_index AS written JOIN event_index AS note USING (game, step)
WHERE game = ? AND written.kind = 'author' AND note.kind = 'note'
AND written.subject IN (SELECT value FROM json_each(?)) AND step = (
    SELECT max(step) FROM event_index INDEXED BY events_by_subject
    WHERE game = note.game AND kind = 'note' AND subject = note.subject
)
"""


def note_with(db: sqlite3.Connection, game_id: int, key: str) -> KeptNote | None:
    """As it reads now, unless it has been removed or erased."""
    entry = _last(db, game_id, "note", key)
    noted = next((e for e in events_in([entry] if entry else [], Noted) if e.key == key), None)
    if entry is None or noted is None:
        return None
    is_open = _last(db, game_id, "loose_end", key) is not None
    return KeptNote(entry.step, entry.session, noted.but(is_loose=is_open))


def note_at(db: sqlite3.Connection, game_id: int, step: int) -> KeptNote | None:
    """The note of which this step wrote a version."""
    entry = entry_at(db, game_id, step)
    noted = next(events_in([entry] if entry else [], Noted), None)
    return note_with(db, game_id, noted.key) if noted else None


def notes_by(
    db: sqlite3.Connection, game_id: int, authors: Collection[int], on_a_page: int, page: int
) -> OwnNotes:
    """One page of them, the latest first, or the last page if there are fewer."""
    whose = (game_id, json.dumps(list(authors)))
    ((count,),) = db.execute(f"SELECT count(*) {_THEIRS}", whose).fetchall()
    skipped = max(min(page - 1, (count - 1) // on_a_page), 0) * on_a_page
    query = f"SELECT note.subject {_THEIRS} ORDER BY step DESC LIMIT ? OFFSET ?"
    keys = db.execute(query, (*whose, on_a_page, skipped)).fetchall()
    return OwnNotes([note for (key,) in keys if (note := note_with(db, game_id, key))], count)


def telling_by_post(db: sqlite3.Connection, game_id: int, key: str) -> Narrated | None:
    """The telling that this post still is."""
    entry = _last(db, game_id, "told_by_post", key)
    told = next(events_in([entry] if entry else [], Narrated), None)
    if told is None or _last(db, game_id, "narrated", told.result) != entry:
        return None
    moment = _last(db, game_id, "moment", told.result)
    return None if moment and _last(db, game_id, "undone", moment.step) else told


def _last(db: sqlite3.Connection, game_id: int, kind: Kind, subject: int | str) -> Entry | None:
    query = (
        "SELECT max(step) FROM event_index INDEXED BY events_by_subject"
        " WHERE game = ? AND kind = ? AND subject = ?"
    )
    ((step,),) = db.execute(query, (game_id, kind, subject)).fetchall()
    return None if step is None else entry_at(db, game_id, step)
