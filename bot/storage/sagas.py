"""Journal queries about Nemeses: their deeds, their records, and those that have fallen."""

import sqlite3
from collections.abc import Iterable, Sequence
from itertools import chain

from bot.chronicle.lineage import Record
from bot.storage.event_index import Kind
from bot.storage.journal import not_undone, rows_at, steps_about, subjects_at
from bot.storage.look_ups import last_entries, rows_with
from rules.model import events
from rules.model.events import Entry, events_in
from rules.model.state import Foe


def deeds_of(
    db: sqlite3.Connection, listings: Sequence[tuple[int, int]], places: range
) -> list[tuple[int, int, int]]:
    """The game, Nemesis and step of the deeds at these places in a villain's saga.

    Each listing is a game and the villain's id in it. Several are merged in the order of time.
    """
    time = (
        "SELECT julianday(json_extract(body, '$.at')) FROM journal"
        " WHERE game = deed.game AND step = deed.step AND json_valid(body)"
    )
    theirs = " OR ".join(["(game = ? AND kind = 'nemesis' AND subject = ?)"] * len(listings))
    query = (
        f"SELECT game, subject, step FROM event_index AS deed INDEXED BY events_by_subject"
        f" WHERE ({theirs}) AND {not_undone('deed')}"
        f" ORDER BY {f'({time}), game, ' if listings[1:] else ''} step LIMIT ? OFFSET ?"
    )
    return db.execute(query, (*chain(*listings), len(places), places.start)).fetchall()


def about_nemesis(
    db: sqlite3.Connection, game_id: int, nemesis: int, deeds: Iterable[int]
) -> list[Entry]:
    """The deeds at these steps and their last tellings, with its names, its end and its family."""
    listed = f"SELECT value FROM json_each('{list(deeds)}')"
    named = steps_about("nemesis_named", ":subject")
    rows = rows_at(
        listed,
        f"SELECT max(step) {_standing('narrated', subjects_at('moment', listed))} GROUP BY subject",
        named,
        steps_about("crossed_off", f"SELECT :subject UNION {subjects_at('heir', named)}"),
        steps_about("heir", ":subject"),
    )
    return last_entries(db, rows, game_id, nemesis)


def record_of(db: sqlite3.Connection, game_id: int, nemesis: int) -> Record:
    calls = _standing("called", ":subject")
    session = "SELECT session FROM journal WHERE game = :game AND step"
    query = (
        f"SELECT (SELECT count(*) {calls}), (SELECT count(*) {_standing('defeated', ':subject')}),"
        f" ({session} = (SELECT min(step) {calls})), ({session} = (SELECT max(step) {calls}))"
    )
    return Record(*db.execute(query, {"game": game_id, "subject": nemesis}).fetchall()[0])


def _standing(kind: Kind, subjects: str) -> str:
    return (
        "FROM event_index AS found INDEXED BY events_by_subject WHERE game = :game"
        f" AND kind = '{kind}' AND subject IN ({subjects}) AND {not_undone('found')}"
    )


def crossed_off(db: sqlite3.Connection, game_id: int) -> list[Foe]:
    """The last several hundred Nemeses to have fallen, the latest first."""
    falls = f"{rows_with('crossed_off')} AND {not_undone('journal')}"
    entries = last_entries(db, falls, game_id, None)
    return [
        Foe(id=event.nemesis, name=event.name, bonus=event.bonus)
        for event in events_in(reversed(entries), events.NemesisChanged)
        if event.change in ("crossed_off", "fell_elsewhere")
    ]
