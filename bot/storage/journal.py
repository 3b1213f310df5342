"""The journal's rows: writing an entry, and reading a game's history back."""

import sqlite3
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import Any, TypeVar

from rules.model import events
from rules.model.events import Entry
from rules.model.state import FORMAT, Character

INSERT = "INSERT INTO journal (game, step, session, topic, format, body) VALUES (?, ?, ?, ?, ?, ?)"

_PIECE = 100_000

_Row = TypeVar("_Row", bound=tuple[Any, ...])
JournalRow = tuple[int, int, int, int, int, str]


class Topic(IntEnum):
    """Lets a reader skip entries unparsed. Reading one topic reads those above it too."""

    TABLE_TALK = 0
    STORY = 1
    NEMESES = 2


_TABLE_TALK = (events.Voted, events.ConflictChanged, events.Called)
_NEMESES = (events.NemesisChanged, events.Adjusted, events.Undone)


def row_of(game_id: int, entry: Entry) -> JournalRow:
    if all(isinstance(event, _TABLE_TALK) for event in entry.events):
        topic = Topic.TABLE_TALK
    elif any(isinstance(event, _NEMESES) for event in entry.events):
        topic = Topic.NEMESES
    else:
        topic = Topic.STORY
    return game_id, entry.step, entry.session, topic.value, FORMAT, entry.model_dump_json()


# A session is read with every entry about a Nemesis, for the names that they had before it.
_WANTED = (
    "FROM journal WHERE game = ? AND topic >= ?"
    f" AND (session = ifnull(?, session) OR topic = {Topic.NEMESES.value})"
)


def size(db: sqlite3.Connection, game_id: int, topic: Topic, session: int | None = None) -> int:
    """In bytes, since an entry may be tiny or huge."""
    query = f"SELECT total(length(CAST(body AS BLOB))) {_WANTED}"
    return int(db.execute(query, (game_id, topic.value, session)).fetchone()[0])


def mentioning(
    db: sqlite3.Connection, game_id: int, player: int, after: int = -1
) -> Iterator[tuple[int, str]]:
    """The step and body of each entry that this player made or wrote a text in, and a few more."""
    query = (
        "SELECT step, body FROM journal WHERE game = ? AND step > ? AND instr(body, ?)"
        " ORDER BY step"
    )
    return db.execute(query, (game_id, after, f'"by":{player}'))


def piece(rows: Iterable[_Row]) -> list[_Row]:
    """The next few rows, whose last column is a body: as many as keep no other game waiting."""
    taken, room = [], _PIECE
    for row in rows:
        taken.append(row)
        if (room := room - len(row[-1])) <= 0:
            break
    return taken


def bodies(
    db: sqlite3.Connection, game_id: int, topic: Topic, session: int | None = None
) -> Iterator[str]:
    rows = db.execute(f"SELECT body {_WANTED} ORDER BY step", (game_id, topic.value, session))
    return (body for (body,) in rows)


def entries(
    db: sqlite3.Connection, game_id: int, topic: Topic, session: int | None = None
) -> list[Entry]:
    return [Entry.model_validate_json(body) for body in bodies(db, game_id, topic, session)]


def latest_first(db: sqlite3.Connection, game_id: int) -> Iterator[Entry]:
    rows = db.execute("SELECT body FROM journal WHERE game = ? ORDER BY step DESC", (game_id,))
    return (Entry.model_validate_json(body) for (body,) in rows)


def about_roll(db: sqlite3.Connection, game_id: int, roll: int) -> list[Entry]:
    """A roll's entry, and those that told or changed its result."""
    rows = db.execute(
        "SELECT body FROM journal WHERE game = ? AND (instr(body, ?) OR instr(body, ?))"
        " ORDER BY step",
        (game_id, f'"roll":{{"id":{roll},', f'"result":{roll},'),
    )
    return [Entry.model_validate_json(body) for (body,) in rows]


def the_dead(db: sqlite3.Connection, game_id: int) -> list[Character]:
    rows = db.execute(
        "SELECT body FROM journal INDEXED BY deaths"
        """ WHERE game = ? AND instr(body, '"change":"died"')""",
        (game_id,),
    )
    return [
        event.character
        for (body,) in rows
        for event in Entry.model_validate_json(body).events
        if isinstance(event, events.CharacterChanged) and event.change == "died"
    ]
