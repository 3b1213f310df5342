"""An import's way into the database, through files, so that nobody holds all of it in memory."""

import pickle
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.storage import journal
from bot.transfer.parse import parse_export
from rules.model.state import Game


def clear_spools(database: Path) -> None:
    """Delete any import's files that a crash left behind, since they hold players' text."""
    shutil.rmtree(_folder(database), ignore_errors=True)


def _folder(database: Path) -> Path:
    # Beside the database, since the system's temporary folder may be in memory.
    return database.with_name(f"{database.stem}-imports")


@dataclass(frozen=True)
class Spool:
    upload: Path
    rows: Path

    @classmethod
    @contextmanager
    def beside(cls, database: Path) -> Iterator["Spool"]:
        _folder(database).mkdir(mode=0o700, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=_folder(database)) as folder:
            yield cls(Path(folder, "upload"), Path(folder, "rows"))

    def parse(self, game_id: int) -> Game:
        with self.rows.open("wb") as rows:
            return parse_export(
                self.upload, lambda entry: pickle.dump(journal.row_of(game_id, entry), rows)
            )

    def chunks(self) -> Iterator[list[journal.JournalRow]]:
        with self.rows.open("rb") as file:
            rows = (pickle.load(file) for _more in iter(lambda: file.peek(1)[:1], b""))
            while chunk := journal.next_chunk(rows):
                yield chunk
