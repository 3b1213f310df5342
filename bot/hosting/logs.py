"""The log: one JSON object a line, with no token and no player's text."""

import json
import logging
import re
import traceback
from datetime import UTC, datetime
from pathlib import Path

from bot.storage.files import StorageError

_INTERACTION_TOKEN = re.compile(r"((?:webhooks|interactions)/\d+/)[^/\s?'\"]+")


class JsonLines(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__()
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        # asyncio follows its first line with the repr of whatever was involved.
        message = record.getMessage().partition("\n")[0].replace(self._token, "[token]")
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _INTERACTION_TOKEN.sub(r"\1[token]", message),
            **getattr(record, "facts", {}),
        }
        if record.exc_info and record.exc_info[1]:
            line["errors"] = _without_messages(record.exc_info[1])
        return json.dumps(line)


def _without_messages(error: BaseException | None) -> list[dict[str, object]]:
    """An exception and its causes, by type and place. Their messages may quote a player."""
    chain: list[dict[str, object]] = []
    while error and len(chain) < 5:
        frames = traceback.extract_tb(error.__traceback__)
        where = [f"{'/'.join(Path(f.filename).parts[-2:])}:{f.lineno} {f.name}" for f in frames]
        chain.append({"type": type(error).__name__, "at": where})
        if isinstance(error, StorageError):
            chain[-1]["cause"] = str(error)
        error = error.__cause__
    return chain


def start_logging(token: str) -> None:
    """Log JSON lines at INFO. At DEBUG, discord.py would log whole interactions."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines(token))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    logging.captureWarnings(True)
