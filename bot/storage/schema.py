"""The schema's versions: recognising them, and migrating from each to the next."""

import sqlite3
from functools import cache
from importlib import resources
from pathlib import Path

from bot.storage.backups import copy_database, dated_backup
from bot.storage.files import StorageError, reading, writing

APPLICATION_ID = 0x506F6F6C  # "Pool"


@cache
def migrations() -> list[str]:
    """The scripts in order. Script n takes the schema from version n - 1 to n."""
    scripts = (resources.files("bot.storage") / "migrations").iterdir()
    return [script.read_text("utf-8") for script in sorted(scripts, key=lambda s: s.name)]


def version_of(connection: sqlite3.Connection) -> int:
    """The schema's version, or 0 for an empty file. Refuses what this program cannot read."""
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
    """Create the database or bring it up to date, each version in one transaction."""
    version = 0
    if path.exists():
        with reading(path) as connection:
            version = version_of(connection)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    if version == len(migrations()):
        return
    if version:
        copy_database(path, dated_backup(path, f"before-format-{len(migrations())}"))
    with writing(path) as connection:
        for number, script in enumerate(migrations()[version:], start=version + 1):
            connection.executescript(
                f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {APPLICATION_ID};"
                f"PRAGMA user_version = {number}; COMMIT;"
            )
