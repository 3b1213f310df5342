"""The schema's versions: recognising them, and migrating from each to the next."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import cache, partial
from importlib import resources
from pathlib import Path

from bot.storage.backups import backup_folder, copy_database, dated_backup
from bot.storage.event_index import keys_of_stored
from bot.storage.files import StorageError, reading, writing
from bot.storage.old_shapes import convert_entry, convert_game_to_format_3, converted

APPLICATION_ID = 0x506F6F6C  # "Pool"

_OLDEST_SQLITE = (3, 33)
_FUNCTIONS_FOR_MIGRATIONS: dict[str, Callable[[bytes], str | None]] = {
    "converted_entry": partial(converted, convert_entry),
    "converted_game": partial(converted, convert_game_to_format_3),
    "index_keys": keys_of_stored,
}


@cache
def migrations() -> list[str]:
    """The scripts in order. Script n takes the schema from version n - 1 to n."""
    scripts = (resources.files("bot.storage") / "migrations").iterdir()
    return [script.read_text("utf-8") for script in sorted(scripts, key=lambda s: s.name)]


def check_sqlite() -> None:
    """Refuse a SQLite that is too old, or was built without JSON, as it could be before 3.38."""
    this = f"this Python’s SQLite ({sqlite3.sqlite_version})"
    mend = "so use a Python that has SQLite 3.38 or later"
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StorageError(f"{this} is too old, {mend}")
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            connection.execute("SELECT json_valid(value) FROM json_each('[]')")
        except sqlite3.OperationalError:
            raise StorageError(f"{this} has no JSON functions, {mend}") from None


def version_of(connection: sqlite3.Connection) -> int:
    """The schema's version, or 0 for an empty file. Refuses what this program cannot read."""
    check_sqlite()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    if application != APPLICATION_ID:
        if version or connection.execute("SELECT 1 FROM sqlite_schema").fetchone():
            raise StorageError("it is another program’s database")
    elif version > len(migrations()):
        raise StorageError(
            f"it is from a newer Poolaris (format {version}, and this one reads up to "
            f"{len(migrations())}), so upgrade Poolaris"
        )
    return int(version)


def migrate(path: Path) -> None:
    """Create the database or bring it up to date, in one transaction."""
    check_sqlite()
    version = 0
    if path.exists():
        with reading(path) as connection:
            version = version_of(connection)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    if version == (latest := len(migrations())):
        return
    # The copy is dated only once the upgrade is done, so an attempt that is repeated replaces it.
    copy = backup_folder(path) / f"before-format-{latest}-unfinished.db"
    if version:
        copy_database(path, copy)
    with writing(path) as connection:
        for name, function in _FUNCTIONS_FOR_MIGRATIONS.items():
            connection.create_function(name, 1, function)
        connection.executescript(
            f"BEGIN IMMEDIATE; {';'.join(migrations()[version:])};"
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {latest}; COMMIT;"
        )
    if version:
        copy.replace(dated_backup(path, f"before-format-{latest}"))
