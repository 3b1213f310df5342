"""A program that writes a file out to its disk, a little at a time.

The bot cannot do this for its database: closing the file would drop SQLite's locks on it.
"""

import mmap
import sys
import time
from pathlib import Path

_STEP_BYTES = 8 * 2**20


def flush_gradually(path: Path) -> None:
    size = path.stat().st_size
    with path.open("rb+") as file:
        for offset in range(0, size, _STEP_BYTES):
            began = time.monotonic()
            with mmap.mmap(file.fileno(), min(_STEP_BYTES, size - offset), offset=offset) as piece:
                piece.flush()
            time.sleep(time.monotonic() - began)


if __name__ == "__main__":
    flush_gradually(Path(sys.argv[1]))
