"""The erasure log: a file among the backups, by which an erasure outlives a restore.

Each line is the time, a game's key and one of its own player ids, or 0 for the whole game. A line
is on disk before its erasure is committed, and the database notes each that it has acted on.
"""

import os
import re
import sqlite3
from collections.abc import Collection
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from bot.storage.backups import backup_folder
from bot.storage.files import StorageError
from bot.ui.controls import key_for
from rules.model.phrases import N_

WHOLE_GAME = 0

_LINE = re.compile(r"^\S+ ([0-9a-f]{16}) ([0-9]{1,10}) erased\s*$", re.MULTILINE)


class Record(NamedTuple):
    game_key: str
    player: int


def log_file(database: Path) -> Path:
    return backup_folder(database.resolve()) / "erasures.log"


def record(database: Path, game_id: int, players: Collection[int], at: datetime) -> None:
    time, key = at.isoformat(timespec="seconds"), key_for(game_id)
    # A line begins with its break, so one that a crash cut short spoils no other.
    lines = "".join(f"\n{time} {key} {player} erased" for player in sorted(players))
    try:
        log_file(database).parent.mkdir(parents=True, exist_ok=True)
        with log_file(database).open("ab") as file:
            file.write(lines.encode())
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise StorageError(N_("the folder of backups cannot be written")) from error


def note_done(db: sqlite3.Connection, game_key: str, players: Collection[int]) -> None:
    db.executemany("INSERT OR IGNORE INTO erased VALUES (?, ?)", [(game_key, p) for p in players])


def pending_in(db: sqlite3.Connection, database: Path) -> list[Record]:
    """The log's records that this database has not yet acted on."""
    file = log_file(database)
    text = file.read_text("utf-8", errors="replace") if file.exists() else ""
    records = {Record(key, int(player)) for key, player in _LINE.findall(text)}
    return sorted(records.difference(db.execute("SELECT game_key, player FROM erased")))
