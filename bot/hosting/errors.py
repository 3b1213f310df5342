"""Faults that the bot's host can mend, each told in one sentence."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.storage.files import StorageError


class HostError(Exception):
    exit_code = 1


class BadSetting(HostError):
    """A fault that restarting will not mend, which a supervisor can tell by the exit code."""

    exit_code = 78  # EX_CONFIG


@contextmanager
def explaining_errors(what: str, path: Path) -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        mend = ", so put a backup in its place with `poolaris restore`"
        damaged = "damaged" in str(error) and what == "the database"
        raise HostError(f"Cannot use {what} {path}: {error}{mend if damaged else ''}.") from error
    except OSError as error:
        raise HostError(f"Cannot use {what} {path}: {error.strerror or 'it failed'}.") from error
