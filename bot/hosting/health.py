"""The pulse: a file that a connected bot touches, for a container's health check."""

import time
from pathlib import Path

from bot.storage.files import beside

PULSE_SECONDS = 20
_MISSED_PULSES = 4


def pulse_file(database: Path) -> Path:
    return beside(database, ".pulse")


def is_healthy(database: Path) -> bool:
    try:
        return time.time() - pulse_file(database).stat().st_mtime < _MISSED_PULSES * PULSE_SECONDS
    except OSError:
        return False
