"""Exclusive use of a database file: the lock, the integrity check, restore and delete."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

import filelock

from bot.storage import erasure_log
from bot.storage.backups import copy_bytes, copy_database, dated_backup
from bot.storage.eraser import remove_game
from bot.storage.files import StorageError, beside, check_intact, reading, writing
from bot.storage.live_messages import note_restore
from bot.storage.replay import keep_player_ids, replay_erasures
from bot.storage.schema import migrate, migrations, version_of
from rules.engine import system_clock


def locked(database: Path) -> AbstractContextManager[object]:
    """Take the database's lock file, which the operating system frees if the process dies."""
    check_writable(database)
    try:
        return filelock.FileLock(beside(database, ".lock"), blocking=False).acquire()
    except filelock.Timeout:
        raise StorageError("another Poolaris is running on it, so stop that one first") from None


def check_writable(database: Path) -> None:
    try:
        database.parent.mkdir(parents=True, exist_ok=True)
        writable = os.access(database.parent, os.W_OK | os.X_OK)
    except OSError:
        writable = False
    if not writable:
        raise StorageError("its folder cannot be written, so set POOLARIS_DATABASE to one that can")
    if database.is_dir():
        raise StorageError("it is a folder, so add a file name to POOLARIS_DATABASE")
    if database.exists() and not os.access(database, os.R_OK | os.W_OK):
        raise StorageError("it cannot be written, so change its owner or its permissions")


def check_sound(database: Path) -> int:
    """Check that a database is intact and not too new, and return its format. Read-only."""
    with reading(database) as connection:
        version = version_of(connection)
    check_intact(database)
    return version


@contextmanager
def locked_and_checked(database: Path) -> Iterator[None]:
    """Lock a database and check it. A clean stop leaves a seal, which spares the next check.

    The check reads the whole file, and start-up should not slow down as games pile up.
    """
    seal = beside(database, ".seal")
    with locked(database):
        if database.exists() and not (
            seal.exists() and seal.read_bytes() == _fingerprint(database)
        ):
            check_sound(database)
        seal.unlink(missing_ok=True)
        yield
        with suppress(OSError):
            seal.write_bytes(_fingerprint(database))


def _fingerprint(database: Path) -> bytes:
    files = [path.stat() for path in (database, beside(database, "-wal")) if path.exists()]
    return repr([(f.st_size, f.st_mtime_ns, f.st_ctime_ns) for f in files if f.st_size]).encode()


def delete_game(database: Path, game_id: int) -> bool:
    """Delete a game, and return whether it existed. The bot erases its journal when it runs."""
    with locked(database):
        migrate(database)
        with writing(database) as db, db:
            db.execute("BEGIN")
            if was_there := remove_game(game_id, db):
                erasure_log.record(database, game_id, [erasure_log.WHOLE_GAME], system_clock())
            return was_there


def restore(database: Path, backup: Path) -> Path | None:
    """Replace the database with a backup. Returns where the one that it replaces is kept."""
    with locked(database):
        incoming = beside(database, ".restoring")
        try:
            copy_database(backup, incoming)
            version = check_sound(incoming)
            keep_player_ids(incoming, database)
            if version == len(migrations()):
                note_restore(incoming, database)
                replay_erasures(incoming, database, system_clock())
            kept = _keep_a_copy(database) if database.exists() else None
            for ending in ("-wal", "-shm"):
                beside(database, ending).unlink(missing_ok=True)
            incoming.replace(database)
        finally:
            incoming.unlink(missing_ok=True)
        return kept


def _keep_a_copy(database: Path) -> Path:
    """Copy the database and its WAL to the backups. A move could fail between the two."""
    kept = dated_backup(database, "before-restore")
    log, kept_log = beside(database, "-wal"), beside(kept, "-wal")
    try:
        if log.exists() and log.stat().st_size:
            copy_bytes(log, kept_log)  # First, so that no copy is ever there without it.
        copy_bytes(database, kept)
    except OSError as error:
        with suppress(OSError):
            kept_log.unlink()
        raise StorageError(
            f"no copy of it can be kept in {kept.parent} ({error.strerror}), so it is unchanged"
        ) from error
    return kept
