"""Finding notes and kept posts again, so that their authors can correct or remove them."""

import json
import sqlite3
from bisect import bisect_right
from collections.abc import Collection, Iterable
from datetime import datetime
from itertools import accumulate
from typing import NamedTuple

from bot.chronicle.notes import KeptNote, OwnNotes
from bot.storage.look_ups import entry_at, last_entry, page_offset
from rules.model.events import Narrated, Noted, events_in
from rules.model.text import Narration

_THEIRS = """
FROM event_index AS written JOIN event_index AS note USING (game, step)
WHERE game = ? AND written.kind = 'author' AND note.kind = 'note'
AND written.subject IN (SELECT value FROM json_each(?)) AND step = (
    SELECT max(step) FROM event_index INDEXED BY events_by_subject
    WHERE game = note.game AND kind = 'note' AND subject = note.subject
)
"""
_BLANKED = """
SELECT json_extract(event.value, '$.key') FROM (
    SELECT body FROM journal WHERE game = :game AND instr(body, '"text":""') AND json_valid(body)
), json_each(body, '$.events') AS event
WHERE json_extract(event.value, '$.key') IN (SELECT value FROM json_each(:keys))
AND '' IN (json_extract(event.value, '$.note.text'), json_extract(event.value, '$.narration.text'))
AND coalesce(json_extract(event.value, '$.note.by'), json_extract(event.value, '$.narration.by'))
    IN (SELECT value FROM json_each(:authors))
"""


class KeptPost(NamedTuple):
    """A post as the chronicle has it, and when those words were put there."""

    note: Narration
    session: int
    at: datetime


def note_with(db: sqlite3.Connection, game_id: int, key: str) -> KeptNote | None:
    """The latest version of the note with this key, unless it has been removed or erased."""
    entry = last_entry(db, game_id, "note", key)
    noted = next((n for n in entry.notes if n.key == key and n.note.text), None) if entry else None
    if entry is None or noted is None:
        return None
    is_open = last_entry(db, game_id, "loose_end", key) is not None
    return KeptNote(entry.step, entry.session, noted.but(is_loose=is_open))


def keys_at(db: sqlite3.Connection, game_id: int, step: int) -> list[str]:
    """The keys of the notes of which this step wrote a version, in order."""
    entry = entry_at(db, game_id, step)
    return [noted.key for noted in entry.notes] if entry else []


def notes_by(
    db: sqlite3.Connection, game_id: int, authors: Collection[int], on_a_page: int, page: int
) -> OwnNotes:
    """One page of these authors' notes, the latest first."""
    query = f"SELECT step, note.subject {_THEIRS} ORDER BY step DESC"
    theirs = db.execute(query, (game_id, json.dumps(list(authors)))).fetchall()
    skipped = page_offset(page, on_a_page, len(theirs))
    shown = slice(skipped, skipped + on_a_page)
    # The index does not know the order of one step's notes.
    steps = {step for step, _key in theirs[shown]}
    places = {(s, key): at for s in steps for at, key in enumerate(keys_at(db, game_id, s))}
    theirs.sort(key=lambda row: (row[0], places.get(row, 0)), reverse=True)
    notes = [note for _step, key in theirs[shown] if (note := note_with(db, game_id, key))]
    return OwnNotes(notes, len(theirs))


def kept_posts(db: sqlite3.Connection, game_id: int, keys: Collection[str]) -> dict[str, KeptPost]:
    """The posts with these keys that are in the chronicle as notes, by key."""
    query = (
        "SELECT DISTINCT step FROM event_index INDEXED BY events_by_subject WHERE game = ?"
        " AND kind = 'note' AND subject IN (SELECT value FROM json_each(?)) ORDER BY step"
    )
    wanted, steps = set(keys), db.execute(query, (game_id, json.dumps(list(keys)))).fetchall()
    return {
        noted.key: KeptPost(noted.note, entry.session, entry.at)
        for (step,) in steps
        if (entry := entry_at(db, game_id, step))
        for noted in events_in([entry], Noted)
        if noted.key in wanted and noted.note.text
    }


def told_or_removed(
    db: sqlite3.Connection, game_id: int, keys: Collection[str], authors: Collection[int]
) -> set[str]:
    """The keys of those posts that are a narration, or that these authors removed or retold.

    A text that is gone leaves the index, so only its blank version in the journal tells of it.
    """
    about = {"game": game_id, "keys": json.dumps(list(keys)), "authors": json.dumps(list(authors))}
    blank = {key for (key,) in db.execute(_BLANKED, about)}
    tellings = (
        "SELECT subject FROM event_index INDEXED BY events_by_subject WHERE game = :game"
        " AND kind = 'told_by_post' AND subject IN (SELECT value FROM json_each(:keys))"
    )
    told = db.execute(tellings, about).fetchall()
    return blank | {key for (key,) in told if telling_by_post(db, game_id, key)}


def sessions_at(
    db: sqlite3.Connection, game_id: int, moments: Iterable[datetime]
) -> list[int | None]:
    """For each moment, the session that was being played then, if it has ended since."""
    query = (
        "SELECT session, json_extract(body, '$.at') FROM journal WHERE game = ?1 AND step IN"
        " (SELECT step FROM event_index WHERE game = ?1 AND kind = 'session_ended')"
        " AND json_valid(body) ORDER BY session"
    )
    ends = db.execute(query, (game_id,)).fetchall()
    times = list(accumulate((datetime.fromisoformat(at) for _session, at in ends), max))
    sessions = [*(session for session, _at in ends), None]
    return [sessions[bisect_right(times, moment)] for moment in moments]


def telling_by_post(db: sqlite3.Connection, game_id: int, key: str) -> Narrated | None:
    """The narration that was made from this post, unless it has been replaced or undone."""
    entry = last_entry(db, game_id, "told_by_post", key)
    told = next(events_in([entry] if entry else [], Narrated), None)
    if told is None or last_entry(db, game_id, "narrated", told.result) != entry:
        return None
    moment = last_entry(db, game_id, "moment", told.result)
    return None if moment and last_entry(db, game_id, "undone", moment.step) else told
