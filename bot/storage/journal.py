"""The journal's rows: writing an entry, and reading a game's history back."""

import json
import sqlite3
from collections.abc import Collection, Generator, Iterable, Iterator
from contextlib import closing
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

from bot.storage import event_index
from bot.storage.raw_texts import blanked, text_of
from rules.model import events
from rules.model.events import Entry
from rules.model.state import FORMAT

STAKE_MARKER = '"source":"stake","player":'

_INTO = "INSERT INTO journal (format, game, step, session, is_story, body)"
_OF_THE_GAME = "FROM journal WHERE game = :game"
_CHUNK_BYTES = 100_000

_Row = TypeVar("_Row", bound=tuple[Any, ...])


class JournalRow(NamedTuple):
    keys: list[event_index.IndexKey]
    game: int
    step: int
    session: int
    is_story: bool
    body: str


def row_of(game_id: int, entry: Entry) -> JournalRow:
    is_story = events.is_story(entry.events)
    keys = event_index.keys_of(entry) if is_story else []
    return JournalRow(keys, game_id, entry.step, entry.session, is_story, entry.model_dump_json())


def insert(db: sqlite3.Connection, row: JournalRow) -> None:
    db.execute(f"{_INTO} VALUES ({FORMAT}, ?, ?, ?, ?, ?)", row[1:])
    if row.keys:
        _index(db, [row])


def insert_all(rows: list[JournalRow], db: sqlite3.Connection) -> None:
    """Insert many entries in one statement, since after each the thread waits for the GIL."""
    columns = ", ".join(f"json_extract(value, '$[{column}]')" for column in range(5))
    listed = json.dumps([row[1:] for row in rows], ensure_ascii=False)
    db.execute(f"{_INTO} SELECT {FORMAT}, {columns} FROM json_each(?)", (listed,))
    _index(db, rows)


def _index(db: sqlite3.Connection, rows: list[JournalRow]) -> None:
    event_index.insert(
        db, ((row.game, kind, row.step, subject) for row in rows for kind, subject in row.keys)
    )


class Topic(Enum):
    """Which of a journal's entries a reader needs."""

    TABLE_TALK = auto()
    """All of them, down to the votes."""
    STORY = auto()
    """All but the table talk."""
    SESSION = auto()
    """The story of the session that is the subject, and the earlier names of its Nemeses."""


def steps_about(kind: event_index.Kind, subjects: str) -> str:
    return (
        "SELECT step FROM event_index INDEXED BY events_by_subject"
        f" WHERE game = :game AND kind = '{kind}' AND subject IN ({subjects})"
    )


def subjects_at(kind: event_index.Kind, steps: str) -> str:
    # Without the plus, SQLite would rather read every row of this kind from the other index.
    return (
        "SELECT +subject FROM event_index"
        f" WHERE game = :game AND kind = '{kind}' AND step IN ({steps})"
    )


def not_undone(row: str) -> str:
    """An SQL condition: the step of the row with this alias has not been undone."""
    return (
        "NOT EXISTS (SELECT 1 FROM event_index AS undoing INDEXED BY events_by_subject"
        f" WHERE undoing.game = {row}.game AND kind = 'undone' AND subject = +{row}.step)"
    )


def rows_at(*steps: str) -> str:
    """The FROM and WHERE of a query for these steps of the game, less those that were undone."""
    return f"{_OF_THE_GAME} AND step IN ({' UNION '.join(steps)}) AND {not_undone('journal')}"


_IN_THE_SESSION = (
    "SELECT step FROM journal INDEXED BY story_by_session"
    " WHERE game = :game AND session = :subject AND is_story"
)
_ROWS = {
    Topic.TABLE_TALK: _OF_THE_GAME,
    Topic.STORY: f"{_OF_THE_GAME} AND is_story",
    Topic.SESSION: rows_at(
        _IN_THE_SESSION,
        steps_about("nemesis_named", subjects_at("nemesis_named", _IN_THE_SESSION)),
        steps_about("crossed_off", subjects_at("heir", _IN_THE_SESSION)),
    ),
}


def size(db: sqlite3.Connection, game_id: int, topic: Topic, subject: int | None = None) -> int:
    """The size in bytes of a game's entries on a topic."""
    query = f"SELECT total(length(CAST(body AS BLOB))) {_ROWS[topic]}"
    return int(db.execute(query, {"game": game_id, "subject": subject}).fetchone()[0])


def mentioning(
    db: sqlite3.Connection, game_id: int, players: Collection[int], after: int = -1
) -> Iterator[tuple[int, str]]:
    """The step and body of every entry that may concern these players. Callers filter them.

    It is one pass, since a claimed character may bring a thousand former players. Rolls with
    stakes are among them, whose cards name those who staked.
    """
    query = (
        "SELECT step, CAST(body AS BLOB) FROM journal"
        " WHERE game = ? AND step > ? AND (instr(body, ?) OR instr(body, ?)) ORDER BY step"
    )
    sought = f'"by":{min(players) if len(players) == 1 else ""}'
    rows = db.execute(query, (game_id, after, sought, STAKE_MARKER))
    return ((step, text_of(body)) for step, body in rows)


def being_blanked(db: sqlite3.Connection) -> list[tuple[int, set[int]]]:
    """The erasures that may be unfinished, as a game and the authors to be blanked in it."""
    query = "SELECT game, authors FROM erasures WHERE game AND authors NOT NULL"
    return [(game_id, set(json.loads(authors))) for game_id, authors in db.execute(query)]


def next_chunk(rows: Iterable[_Row], room: int = _CHUNK_BYTES) -> list[_Row]:
    """Take rows until their bodies, in the last column, fill `room` bytes."""
    taken = []
    for row in rows:
        taken.append(row)
        if (room := room - len(row[-1])) <= 0:
            break
    return taken


def bodies(
    db: sqlite3.Connection, game_id: int, topic: Topic, subject: int | None = None
) -> Generator[tuple[int, bytes], None, None]:
    query = f"SELECT step, CAST(body AS BLOB) {_ROWS[topic]} ORDER BY step"
    authors = {a for game, listed in being_blanked(db) if game == game_id for a in listed}
    for step, body in db.execute(query, {"game": game_id, "subject": subject}):
        yield step, blanked(text_of(body), authors).encode() if authors else body


def entries(
    db: sqlite3.Connection, game_id: int, topic: Topic, subject: int | None = None
) -> list[Entry]:
    # A failure's traceback would keep the query open, and that keeps the log from being emptied.
    with closing(bodies(db, game_id, topic, subject)) as stored:
        return [Entry.model_validate_json(body) for _step, body in stored]
