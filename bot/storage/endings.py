"""Journal queries for the cards that close a session, a character's story or a game."""

import sqlite3
from collections.abc import Iterable

from bot.chronicle.loose_ends import loose_ends
from bot.storage.event_index import Kind
from bot.storage.look_ups import entry_at
from bot.storage.notes import note_with
from rules.model import events
from rules.model.events import Entry, epilogue_key, events_in
from rules.model.text import Name

_MOST_TEXTS = 25
_LOOSE_ENDS = 6
_INDEX = "FROM event_index INDEXED BY events_by_subject WHERE game = ? AND kind = ?"


def write_ups(db: sqlite3.Connection, game_id: int, session: int) -> list[Entry]:
    return _entries(db, game_id, _notes_under(db, game_id, f"up-{session}-"))


def own_write_up(
    db: sqlite3.Connection, game_id: int, session: int, selves: Iterable[int]
) -> events.Noted | None:
    keys = [events.write_up_key(session, author) for author in sorted(selves)]
    return next(filter(None, (_note(db, game_id, key) for key in keys)), None)


def title_of(db: sqlite3.Connection, game_id: int, session: int) -> Name | None:
    entries = _entries(db, game_id, _last(db, game_id, "written_up", session))
    return next((event.title for event in events_in(entries, events.WrittenUp)), None)


def epilogue_of(db: sqlite3.Connection, game_id: int, character: int) -> events.Noted | None:
    return _note(db, game_id, epilogue_key(character))


def the_departed(db: sqlite3.Connection, game_id: int) -> list[Entry]:
    """The latest deaths and retirements."""
    return _entries(db, game_id, _departures(db, game_id))


def about_session_end(db: sqlite3.Connection, game_id: int, session: int) -> list[Entry]:
    ending = _last(db, game_id, "session_ended", session)
    return _entries(db, game_id, ending) + write_ups(db, game_id, session)


def about_retirement(db: sqlite3.Connection, game_id: int, character: int) -> list[Entry]:
    epilogue = _last(db, game_id, "note", epilogue_key(character))
    return _entries(db, game_id, _last(db, game_id, "retired", character) + epilogue)


def about_the_end(db: sqlite3.Connection, game_id: int, last_session: int) -> list[Entry]:
    query = f"SELECT step {_INDEX} ORDER BY step DESC LIMIT {_LOOSE_ENDS}"
    steps = [step for (step,) in db.execute(query, (game_id, "loose_end"))]
    for end in loose_ends(_entries(db, game_id, steps)):  # A roll may hold several bargains.
        steps += _last(db, game_id, "tied_off", end.key)
    steps += _departures(db, game_id) + _notes_under(db, game_id, "epilogue-")
    return _entries(db, game_id, steps + _notes_under(db, game_id, f"up-{last_session}-"))


def cards_drawn_from(entry: Entry) -> set[int]:
    """The numbers of the past cards that may show this entry. The game's end has number 0."""
    numbers = {0} | {noted.write_up_of or noted.epilogue_of or 0 for noted in entry.notes}
    numbers |= {ended.session for ended in events_in([entry], events.SessionEnded)}
    changes = events_in([entry], events.CharacterChanged)
    return numbers | {event.character.id for event in changes if event.change == "retired"}


def _departures(db: sqlite3.Connection, game_id: int) -> list[int]:
    query = f"SELECT step {_INDEX} ORDER BY step DESC LIMIT {_MOST_TEXTS}"
    return [step for fate in ("died", "retired") for (step,) in db.execute(query, (game_id, fate))]


def _notes_under(db: sqlite3.Connection, game_id: int, prefix: str) -> list[int]:
    query = (
        f"SELECT max(step) AS latest {_INDEX} AND subject > ?3 AND subject < ?3 || ':'"
        f" GROUP BY subject ORDER BY latest DESC LIMIT {_MOST_TEXTS}"
    )
    return [step for (step,) in db.execute(query, (game_id, "note", prefix))]


def _note(db: sqlite3.Connection, game_id: int, key: str) -> events.Noted | None:
    return kept.noted if (kept := note_with(db, game_id, key)) else None


def _last(db: sqlite3.Connection, game_id: int, kind: Kind, subject: int | str) -> list[int]:
    query = f"SELECT step {_INDEX} AND subject = ? ORDER BY step DESC LIMIT 1"
    return [step for (step,) in db.execute(query, (game_id, kind, subject))]


def _entries(db: sqlite3.Connection, game_id: int, steps: Iterable[int]) -> list[Entry]:
    return [entry for step in sorted(set(steps)) if (entry := entry_at(db, game_id, step))]
