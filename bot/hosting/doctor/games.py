"""Reading every stored game, to name those that do not load."""

import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path

from bot.hosting.doctor.finding import Finding
from bot.hosting.errors import explaining_errors
from bot.storage import journal
from bot.storage.files import reading
from bot.storage.old_shapes import Converter, convert_entry, convert_game, converted
from bot.storage.schema import version_of
from bot.storage.unreadable import UnreadableGame, loading
from rules.model.events import Entry
from rules.model.state import Game

_FIRST_FORMAT_WITH_UNDO = 2
_FIRST_FORMAT_WITHOUT_OLD_SHAPES = 7
# The last column is the game that a command in that channel reaches.
_GAMES = """
SELECT id, server, channel, (
    SELECT id FROM games AS here WHERE channel = games.channel ORDER BY ended, id DESC LIMIT 1
) FROM games ORDER BY id
"""


def check_games(database: Path) -> Iterator[Finding]:
    with explaining_errors("the database", database), reading(database) as db:
        db.text_factory = bytes  # Or one row that is not UTF-8 would stop the whole check.
        games = db.execute(_GAMES).fetchall() if version_of(db) else []
        unreadable = 0
        for game_id, server, channel, reached in games:
            if part := _unreadable_part(db, game_id):
                unreadable += 1
                yield Finding(
                    "FAIL",
                    f"Game {game_id}, in server {server} and channel {channel}: its {part} cannot "
                    f"be read. {_how_to_delete(game_id, is_hidden=reached != game_id)}",
                )
    yield Finding("ok", f"Games: {len(games) - unreadable:,} of {len(games):,} can be read.")


def _how_to_delete(game_id: int, *, is_hidden: bool) -> str:
    here = f"stop the bot and run `poolaris delete {game_id}`"
    if is_hidden:
        return (
            "That channel has a later game, which /poolaris game delete would erase instead. "
            "To delete this one, its host or a manager chooses it in /poolaris game list. "
            f"Or {here}."
        )
    return (
        "To delete it, its host or a manager of that channel uses /poolaris game delete there, "
        f"or /poolaris game list anywhere in that server. Or {here}."
    )


def _unreadable_part(db: sqlite3.Connection, game_id: int) -> str | None:
    readers = {"snapshot": _read_snapshot, "undo states": _read_undo, "journal": _read_journal}
    for part, read in readers.items():
        try:
            with loading(game_id):
                read(db, game_id)
        except UnreadableGame:
            return part
    return None


def _read_snapshot(db: sqlite3.Connection, game_id: int) -> None:
    _read_games(db, "snapshots", game_id)


def _read_undo(db: sqlite3.Connection, game_id: int) -> None:
    if version_of(db) >= _FIRST_FORMAT_WITH_UNDO:
        _read_games(db, "undo", game_id)


def _read_games(db: sqlite3.Connection, table: str, game_id: int) -> None:
    rows = db.execute(f"SELECT CAST(body AS BLOB) FROM {table} WHERE game = ?", (game_id,))
    for body in _as_if_migrated(db, convert_game, (body for (body,) in rows)):
        Game.model_validate_json(body)


def _read_journal(db: sqlite3.Connection, game_id: int) -> None:
    bodies = journal.bodies(db, game_id, journal.Topic.TABLE_TALK)
    for body in _as_if_migrated(db, convert_entry, bodies):
        Entry.model_validate_json(body)


def _as_if_migrated(
    db: sqlite3.Connection, convert: Converter, bodies: Iterable[bytes]
) -> Iterable[bytes | str]:
    """The doctor changes nothing, so it may be reading a database that is yet to be upgraded."""
    if version_of(db) >= _FIRST_FORMAT_WITHOUT_OLD_SHAPES:
        return bodies
    return (converted(convert, body) or body for body in bodies)
