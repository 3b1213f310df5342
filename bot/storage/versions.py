"""Earlier versions of a text: a correction erases them, and no export holds any."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain

from pydantic import ValidationError

from bot.storage import event_index
from bot.storage.eraser import schedule_vacuum
from bot.storage.event_index import IndexKey
from bot.storage.look_ups import entry_at
from rules.actions.erasure import corrected, texts_in
from rules.model.events import CharacterChanged, Entry, Event, Narrated, Noted
from rules.model.state import Game
from rules.model.text import Text
from rules.model.versions import superseded
from rules.store import Outcome, Table

_EARLIER = (
    "SELECT step FROM event_index INDEXED BY events_by_subject"
    " WHERE game = ? AND kind = ? AND subject = ? AND step < ?"
)
_REPLACING = """
SELECT max(step) FROM event_index WHERE game = ?1 AND kind IN ('narrated', 'note', 'sheet')
GROUP BY kind, subject HAVING count(*) > 1
UNION SELECT step FROM event_index WHERE game = ?1 AND kind = 'told_by_post' AND step IN (
    SELECT max(step) FROM event_index WHERE game = ?1 AND kind = 'narrated' GROUP BY subject
)
"""


def erase_earlier(db: sqlite3.Connection, outcome: Outcome) -> None:
    """Erase the earlier versions of any text that a step corrected, in the step's transaction."""
    game_id, entry, gone = outcome.table.id, outcome.entry, set[Text]()
    events = [event for event in entry.events if not _keeps_the_story(event, outcome.before.game)]
    for step, later in _replaced_by(db, game_id, events, entry.step):
        if (was := entry_at(db, game_id, step)) and (now := superseded(was, later)) != was:
            gone |= set(texts_in(was)).difference(texts_in((now, entry)))
            update = "UPDATE journal SET body = ? WHERE game = ? AND step = ?"
            db.execute(update, (now.model_dump_json(), game_id, step))
            event_index.drop_blanked(db, game_id, now)
        if isinstance(later, Narrated):  # Only the latest telling is ever looked for again.
            told = "DELETE FROM event_index WHERE game = ? AND kind = 'narrated' AND step = ?"
            db.execute(told, (game_id, step))
    if gone:
        _correct_undo(db, outcome)
        schedule_vacuum(db, entry.at.timestamp())


def latest_only(
    db: sqlite3.Connection, table: Table, entries: Iterable[tuple[int, str]]
) -> Iterator[str]:
    """These entries, less the earlier versions that an import or an earlier release has left."""
    replaced: defaultdict[int, list[Event]] = defaultdict(list)
    latest = (entry_at(db, table.id, step) for (step,) in db.execute(_REPLACING, (table.id,)))
    sheets = [
        CharacterChanged(change="edited", player=player.id, character=player.character)
        for player in table.game.everyone
        if player.character
    ]
    versions = chain(((_texts_of(e), e.step) for e in latest if e), [(sheets, table.game.step + 1)])
    for events, at in versions:
        for step, later in _replaced_by(db, table.id, events, at):
            replaced[step].append(later)
    for step, body in entries:
        for later in replaced.get(step, ()):
            with suppress(ValidationError):
                body = superseded(Entry.model_validate_json(body), later).model_dump_json()
        yield body


def _texts_of(entry: Entry) -> Sequence[Event]:
    return [*entry.notes, *(event for event in entry.events if not isinstance(event, Noted))]


def _keeps_the_story(event: Event, before: Game) -> bool:
    if not (isinstance(event, CharacterChanged) and event.change == "edited"):
        return False
    was, now = before.character_of(event.player), event.character
    return was is not None and (was.story, was.portrait) == (now.story, now.portrait)


def _replaced_by(
    db: sqlite3.Connection, game_id: int, events: Iterable[Event], at: int
) -> Iterator[tuple[int, Event]]:
    for later in events:
        for kind, subject in _versions_of(later):
            for (step,) in db.execute(_EARLIER, (game_id, kind, subject, at)).fetchall():
                yield step, later


def _versions_of(event: Event) -> list[IndexKey]:
    match event:
        case Narrated():
            return [("narrated", event.result), ("note", event.key or "")]
        case Noted():
            return [("note", event.key), ("tied_off", event.key)]
        case CharacterChanged():
            return [("sheet", event.character.id)]
        case _:
            return []


def _correct_undo(db: sqlite3.Connection, outcome: Outcome) -> None:
    game_id = outcome.table.id
    query = "SELECT step, CAST(body AS BLOB) FROM undo WHERE game = ?"
    for step, body in db.execute(query, (game_id,)).fetchall():
        with suppress(ValidationError):
            game = Game.model_validate_json(body)
            for event in outcome.entry.events:
                game = corrected(game, event, outcome.game)
            update = "UPDATE undo SET body = ? WHERE game = ? AND step = ?"
            db.execute(update, (game.model_dump_json(), game_id, step))
