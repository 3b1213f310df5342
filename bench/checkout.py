"""Another checkout of Poolaris, whose bot `votes` compares with this one. It is only read."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

_WRITE_DATABASE = (
    "import sys, pathlib, bench.fixtures; path, games, conflicts = sys.argv[1:];"
    "bench.fixtures.write_database(pathlib.Path(path), int(games), int(conflicts))"
)


@dataclass(frozen=True)
class Checkout:
    folder: Path

    @property
    def python(self) -> Path:
        """Its own, since its dependencies may differ."""
        return self.folder / ".venv/bin/python"

    @property
    def env(self) -> dict[str, str]:
        return {"PYTHONPATH": str(self.folder), "PYTHONDONTWRITEBYTECODE": "1"}

    @property
    def name(self) -> str:
        asking = ["git", "-C", str(self.folder), "rev-parse", "--short", "HEAD"]
        commit = subprocess.run(asking, capture_output=True, text=True, check=False).stdout
        return commit.strip() or self.folder.name

    def write_database(self, path: Path, games: int, conflicts: int) -> None:
        """With its own fixtures, since it may not read this checkout's format."""
        command = [self.python, "-c", _WRITE_DATABASE, path, str(games), str(conflicts)]
        subprocess.run(command, cwd=self.folder, env=os.environ | self.env, check=True)
