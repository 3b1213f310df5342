"""The index of the journal's events, by kind and subject. It holds no player's text."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from typing import Literal, get_args

from pydantic import ValidationError

from bot.chronicle.loose_ends import loose_ends
from rules.model import events
from rules.model.events import Entry

Kind = Literal[
    # The subject is a result or a moment.
    "rolled",
    "moment",
    "narrated",
    "result_changed",
    "noted",
    # A Nemesis. `nemesis` is any deed of its saga, and for `heir` the subject is the forebear.
    "nemesis",
    "called",
    "defeated",
    "nemesis_named",
    "heir",
    "crossed_off",
    # A scene, as it is named or its opening is written.
    "scene",
    # The key of a note or a post, which may be that of a loose end.
    "note",
    "told_by_post",
    "loose_end",
    "tied_off",
    # A session.
    "session_ended",
    "written_up",
    "moved",
    # A character.
    "died",
    "retired",
    "sheet",
    # Whoever wrote a note.
    "author",
    # The step that was undone.
    "undone",
]
IndexKey = tuple[Kind, int | str]

_ALL_KINDS = ", ".join(f"'{kind}'" for kind in get_args(Kind))
_BYTES_A_ROW = 60


def keys_of(entry: Entry) -> list[IndexKey]:
    keys = [key for event in entry.events for key in _keys_of(event, entry.session)]
    keys += [key for event in entry.events for key in _keys_of_a_text(event)]
    keys += _keys_of_a_summary(entry)
    keys += [("loose_end", end.key) for end in loose_ends([entry])]
    return list(dict.fromkeys(keys))


def _keys_of(event: events.Event, session: int) -> Iterator[IndexKey]:
    match event:
        case events.Rolled():
            yield "rolled", event.roll.id
        case events.Narrated():
            yield "narrated", event.result
        case events.ResultChanged() if event.change != "objected":
            yield "result_changed", event.result
        case events.Noted() if event.result is not None:
            yield "noted", event.result
        case events.NemesisChanged():
            yield from _keys_of_a_nemesis(event)
        case events.TiedOff():
            yield "tied_off", event.key
        case events.SessionEnded():
            yield "session_ended", session
        case events.WrittenUp():
            yield "written_up", session
        case events.GameChanged(change="moved"):
            yield "moved", session
        case events.CharacterChanged() if event.change == "died" or event.change == "retired":
            yield event.change, event.character.id
        case events.Undone():
            yield "undone", event.step
        case _:
            pass


def _keys_of_a_text(event: events.Event) -> Iterator[IndexKey]:
    if isinstance(event, events.SceneOpened | events.Noted) and event.scene is not None:
        yield "scene", event.scene
    match event:
        case events.Noted() if event.note.text:
            yield from (("note", event.key), ("author", event.note.by))
        case events.Narrated(key=str(key), narration=told) if told and told.text:
            yield "told_by_post", key
        case events.CharacterChanged(character=sheet):
            if sheet.story or sheet.portrait or event.change == "entered":
                yield "sheet", sheet.id
        case _:
            pass


def _keys_of_a_summary(entry: Entry) -> Iterator[IndexKey]:
    """Index an old format's summary as a write-up. An emptied one counts as a version too."""
    for event in entry.events:
        if isinstance(event, events.WrittenUp) and (summary := entry.notes[0]) not in entry.events:
            yield from _keys_of_a_text(summary)
            if event.summary is None:
                yield "note", summary.key
            return


def _keys_of_a_nemesis(event: events.NemesisChanged) -> Iterator[IndexKey]:
    if event.change not in ("shared", "dropped", "pledged", "called_off"):
        yield "nemesis", event.nemesis
    if event.change in ("called", "defeated"):
        yield event.change, event.nemesis
    if event.moment:
        yield "moment", event.moment
    if event.change in ("crossed_off", "fell_elsewhere"):
        yield "crossed_off", event.nemesis
    if event.change in ("added", "adopted", "inherited", "edited"):
        yield "nemesis_named", event.nemesis
        if event.forebear:
            yield "heir", event.forebear


def keys_of_stored(body: bytes) -> str:
    """The keys of a stored entry, as JSON. A damaged entry has none."""
    try:
        return json.dumps(keys_of(Entry.model_validate_json(body)))
    except ValidationError:
        return "[]"


def insert(db: sqlite3.Connection, rows: Iterable[tuple[int, Kind, int, int | str]]) -> None:
    """Add rows of (game, kind, step, subject), which must come in the order of their steps."""
    columns = ", ".join(f"json_extract(value, '$[{column}]')" for column in range(4))
    db.execute(
        f"INSERT OR IGNORE INTO event_index SELECT {columns} FROM json_each(?)",
        (json.dumps(list(rows)),),
    )


def size_of(db: sqlite3.Connection, game_id: int) -> int:
    """The rough size of a game's index in bytes. For tiny events it exceeds their journal's."""
    query = "SELECT count(*) FROM event_index WHERE game = ?"
    return _BYTES_A_ROW * int(db.execute(query, (game_id,)).fetchone()[0])


def delete_up_to(db: sqlite3.Connection, game_id: int, step: int) -> None:
    db.execute(
        f"DELETE FROM event_index WHERE game = ? AND kind IN ({_ALL_KINDS}) AND step <= ?",
        (game_id, step),
    )


def drop_blanked(db: sqlite3.Connection, game_id: int, entry: Entry) -> None:
    """Remove the index rows that an entry no longer has, once its texts have been blanked."""
    db.execute(
        f"DELETE FROM event_index WHERE game = ? AND kind IN ({_ALL_KINDS}) AND step = ?"
        " AND json_array(kind, subject) NOT IN (SELECT value FROM json_each(?))",
        (game_id, entry.step, json.dumps(keys_of(entry), ensure_ascii=False)),
    )
