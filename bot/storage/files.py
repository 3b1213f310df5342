"""Opening the database file, and naming what can go wrong with it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from rules.model.phrases import N_

BUSY_SECONDS = 5

WRITER_PRAGMAS = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA secure_delete = ON;
PRAGMA wal_autocheckpoint = 1000;
PRAGMA journal_size_limit = 16777216;
"""

_CAUSES = {
    sqlite3.SQLITE_FULL: N_("the disk is full"),
    sqlite3.SQLITE_IOERR: N_("the disk is full or failing"),
    sqlite3.SQLITE_BUSY: N_("another program has locked the database"),
    sqlite3.SQLITE_LOCKED: N_("another program has locked the database"),
    sqlite3.SQLITE_READONLY: N_("the database cannot be written"),
    sqlite3.SQLITE_CANTOPEN: N_("the database cannot be opened"),
    sqlite3.SQLITE_CORRUPT: N_("the database is damaged"),
    sqlite3.SQLITE_NOTADB: N_("the file is damaged, or is not a database"),
}


class StorageError(Exception):
    """The database failed. The message is a plain cause that holds no player's text."""


def beside(database: Path, ending: str) -> Path:
    return database.with_name(database.name + ending)


def storage_error(error: sqlite3.Error) -> StorageError:
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    failure = StorageError(_CAUSES.get(primary_code, N_("the database failed")))
    failure.__cause__ = error
    return failure


@contextmanager
def as_storage_errors() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise storage_error(error) from error


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A read-only connection, which never delays the writer."""
    address = f"{path.resolve().as_uri()}?mode=ro"
    with (
        as_storage_errors(),
        closing(sqlite3.connect(address, uri=True, timeout=BUSY_SECONDS)) as connection,
    ):
        yield connection


def check_intact(path: Path) -> None:
    with reading(path) as connection:
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise StorageError(_CAUSES[sqlite3.SQLITE_CORRUPT])


@contextmanager
def writing(path: Path) -> Iterator[sqlite3.Connection]:
    with (
        as_storage_errors(),
        closing(sqlite3.connect(path, isolation_level=None, timeout=BUSY_SECONDS)) as connection,
    ):
        connection.executescript(WRITER_PRAGMAS)
        yield connection
