"""Backups: whole, checked copies, which can be taken while the bot runs."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.storage.files import check_intact, reading

DAILY_KEPT = 7
SAFETY_COPIES_KEPT = timedelta(days=30)


def backup_folder(database: Path) -> Path:
    return database.with_name(f"{database.stem}-backups")


def dated_backup(database: Path, kind: str) -> Path:
    """An unused, timestamped file name in the backup folder."""
    return backup_folder(database) / f"{kind}-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}.db"


def copy_database(source: Path, target: Path) -> None:
    """Write a consistent, compacted copy of a database, and check it."""
    with _atomic_write(target) as partial:
        with reading(source) as connection:
            connection.execute("VACUUM INTO ?", (str(partial),))
        check_intact(partial)


def copy_bytes(source: Path, target: Path) -> None:
    """Copy a file that nothing is writing to, however damaged it is."""
    with _atomic_write(target) as partial:
        shutil.copyfile(source, partial)


@contextmanager
def _atomic_write(target: Path) -> Iterator[Path]:
    """Yield a temporary file, which is renamed to the target once it is synced to disk."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        partial.touch(mode=0o600)
        yield partial
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def daily_backup(database: Path, day: datetime) -> Path:
    return backup_folder(database) / f"daily-{day:%Y-%m-%d}.db"


def back_up_daily(database: Path, now: datetime) -> None:
    """Take the day's backup, and only then let old ones expire."""
    copy_database(database, daily_backup(database, now))
    folder = backup_folder(database)
    oldest_kept = (now - SAFETY_COPIES_KEPT).timestamp()
    expired = [
        *sorted(folder.glob("daily-*.db"))[:-DAILY_KEPT],
        *folder.glob("daily-*.partial"),
        *(copy for copy in folder.glob("before-*") if copy.stat().st_mtime < oldest_kept),
    ]
    for backup in expired:
        backup.unlink()
