"""The pulse: a file that a working bot keeps fresh, for a container's health check."""

import logging
import time
from contextlib import suppress
from pathlib import Path

from bot.storage.database import Database
from bot.storage.files import StorageError, beside
from bot.storage.schema import APPLICATION_ID
from bot.timing import Timing

log = logging.getLogger(__name__)

_MISSED_PULSES = 4
_EMPTY_COMMIT = f"PRAGMA application_id = {APPLICATION_ID}"


def pulse_file(database: Path) -> Path:
    return beside(database, ".pulse")


def is_healthy(database: Path) -> bool:
    try:
        return time.time() - pulse_file(database).stat().st_mtime < _MISSED_PULSES * Timing.pulse
    except OSError:
        return False


async def send_pulse(database: Database) -> None:
    """Renew the pulse file if the database can be written, and otherwise remove it."""
    try:
        await database.between_transactions(lambda db: db.execute(_EMPTY_COMMIT).close())
        _write_afresh(pulse_file(database.path))
    except (StorageError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else str(error)
        log.warning("the health check cannot write", extra={"facts": {"cause": cause}})
        with suppress(OSError):
            pulse_file(database.path).unlink()


def _write_afresh(file: Path) -> None:
    """Replace a file with a new one, which fails on a full disk even if a commit still fits."""
    fresh = beside(file, "-new")
    fresh.write_bytes(b"." * 8192)
    fresh.replace(file)
