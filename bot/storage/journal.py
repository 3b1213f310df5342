"""The journal's rows: writing an entry, and reading a game's history back."""

import json
import sqlite3
from collections.abc import Collection, Generator, Iterable, Iterator
from contextlib import closing
from enum import IntEnum
from typing import Any, TypeVar

from bot.storage.raw_texts import text_of
from rules.model import events
from rules.model.events import Entry
from rules.model.state import FORMAT

_INTO = "INSERT INTO journal (game, step, session, topic, format, body)"
INSERT = f"{_INTO} VALUES (?, ?, ?, ?, ?, ?)"

_PIECE = 100_000

_Row = TypeVar("_Row", bound=tuple[Any, ...])
JournalRow = tuple[int, int, int, int, int, str]


class Topic(IntEnum):
    """Lets a reader skip entries unparsed. Reading one topic reads those above it too."""

    TABLE_TALK = 0
    STORY = 1
    LASTING = 2
    """What outlasts its session: Nemeses, and loose ends."""


_TABLE_TALK = (events.Voted, events.ConflictChanged, events.Reminded, events.RollRequestChanged)
_LASTING = (events.NemesisChanged, events.Adjusted, events.Undone, events.TiedOff, events.WordCame)


def _lasts(event: events.Event) -> bool:
    match event:
        case events.Rolled():
            return bool(event.roll.bargains)
        case events.Noted():
            return event.is_loose
        case events.Narrated():
            return event.of_nemesis
    return isinstance(event, _LASTING)


def row_of(game_id: int, entry: Entry) -> JournalRow:
    if all(isinstance(event, _TABLE_TALK) for event in entry.events):
        topic = Topic.TABLE_TALK
    elif any(map(_lasts, entry.events)):
        topic = Topic.LASTING
    else:
        topic = Topic.STORY
    return game_id, entry.step, entry.session, topic.value, FORMAT, entry.model_dump_json()


def insert_all(rows: list[JournalRow], db: sqlite3.Connection) -> None:
    """In one statement, since after each the writer's thread waits for the interpreter's lock."""
    columns = ", ".join(f"json_extract(value, '$[{column}]')" for column in range(len(rows[0])))
    db.execute(
        f"{_INTO} SELECT {columns} FROM json_each(?)", (json.dumps(rows, ensure_ascii=False),)
    )


# A session is read with all that lasts, such as the names that Nemeses had before it.
_WANTED = (
    "FROM journal WHERE game = ? AND topic >= ?"
    f" AND (session = ifnull(?, session) OR topic = {Topic.LASTING.value})"
)


def size(db: sqlite3.Connection, game_id: int, topic: Topic, session: int | None = None) -> int:
    """In bytes, since an entry may be tiny or huge."""
    query = f"SELECT total(length(CAST(body AS BLOB))) {_WANTED}"
    return int(db.execute(query, (game_id, topic.value, session)).fetchone()[0])


def mentioning(
    db: sqlite3.Connection, game_id: int, players: Collection[int], after: int = -1
) -> Iterator[tuple[int, str]]:
    """The step and body of each entry that these players made or wrote a text in, and others.

    It is one pass, since a claimed character may bring a thousand former players.
    """
    query = (
        "SELECT step, CAST(body AS BLOB) FROM journal"
        " WHERE game = ? AND step > ? AND instr(body, ?) ORDER BY step"
    )
    sought = f'"by":{min(players) if len(players) == 1 else ""}'
    return ((step, text_of(body)) for step, body in db.execute(query, (game_id, after, sought)))


def piece(rows: Iterable[_Row], room: int = _PIECE) -> list[_Row]:
    """The next few rows, whose last column is a body: as many as keep no other game waiting."""
    taken = []
    for row in rows:
        taken.append(row)
        if (room := room - len(row[-1])) <= 0:
            break
    return taken


def bodies(
    db: sqlite3.Connection, game_id: int, topic: Topic, session: int | None = None
) -> Generator[bytes, None, None]:
    query = f"SELECT CAST(body AS BLOB) {_WANTED} ORDER BY step"
    return (body for (body,) in db.execute(query, (game_id, topic.value, session)))


def entries(
    db: sqlite3.Connection, game_id: int, topic: Topic, session: int | None = None
) -> list[Entry]:
    # A failure's traceback would keep the query open, and that keeps the log from being emptied.
    with closing(bodies(db, game_id, topic, session)) as stored:
        return [Entry.model_validate_json(body) for body in stored]
