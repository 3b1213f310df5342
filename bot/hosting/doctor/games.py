"""Reading every stored game, to name those that do not load."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

from pydantic import ValidationError

from bot.hosting.doctor.finding import Finding
from bot.hosting.errors import explaining_errors
from bot.storage.files import reading
from bot.storage.old_shapes import convert_entry, convert_game, converted
from bot.storage.schema import version_of
from rules.model.events import Entry
from rules.model.state import Game
from rules.store import Home

_FIRST_FORMAT_WITH_UNDO = 2
_FIRST_FORMAT_WITHOUT_OLD_SHAPES = 9
_PARTS = (
    ("snapshot", "snapshots", Game, convert_game),
    ("undo states", "undo", Game, convert_game),
    ("journal", "journal", Entry, convert_entry),
)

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
                yield Finding("FAIL", _advice(game_id, Home(server, channel), part, reached))
    yield Finding("ok", f"Games: {len(games) - unreadable:,} of {len(games):,} can be read.")


def _advice(game_id: int, home: Home, part: str, reached: int) -> str:
    here = f"stop the bot and run `poolaris delete {game_id}`"
    if home.is_lobby:
        return (
            f"Game {game_id}, which keeps the villains that the organisers of server {home.server} "
            f"wrote: its {part} cannot be read. To let them write new ones, {here}."
        )
    if not home.is_in_a_server:
        return (
            f"Game {game_id}, in the direct or group message {home.channel}: its {part} cannot be "
            f"read. To delete it, {here}."
        )
    fault = (
        f"Game {game_id}, in server {home.server} and channel {home.channel}: its {part} cannot "
        "be read."
    )
    if reached != game_id:
        return (
            f"{fault} That channel has a later game, which /poolaris game delete would erase "
            "instead. To delete this one, its host or a manager chooses it in /poolaris game list. "
            f"Or {here}."
        )
    return (
        f"{fault} To delete it, its host or a manager of that channel uses /poolaris game delete "
        f"there, or /poolaris game list anywhere in that server. Or {here}."
    )


def _unreadable_part(db: sqlite3.Connection, game_id: int) -> str | None:
    """The first part of a game that does not load, if any, in a database of any format."""
    version = version_of(db)
    for part, table, model, convert in _PARTS:
        if table == "undo" and version < _FIRST_FORMAT_WITH_UNDO:
            continue
        query = f"SELECT CAST(body AS BLOB) FROM {table} WHERE game = ?"
        for (body,) in db.execute(query, (game_id,)):
            is_old = version < _FIRST_FORMAT_WITHOUT_OLD_SHAPES
            try:
                model.model_validate_json((is_old and converted(convert, body)) or body)
            except ValidationError:
                return part
    return None
