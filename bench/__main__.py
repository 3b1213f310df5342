"""Measure the bot against its targets, and print a Markdown table."""

import argparse
import asyncio
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from bench.checkout import Checkout
from bench.lab import Lab
from bench.measures import MEASURES
from bench.report import progress, report
from bench.scale import FULL, QUICK


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    add = parser.add_argument
    add("measures", nargs="*", metavar="measure", help=f"{', '.join(MEASURES)}; all by default")
    add(
        "--runs",
        type=int,
        metavar="N",
        help=f"runs to take the median of; {FULL.runs}, or {FULL.long_runs} of a long measure",
    )
    add("--quick", action="store_true", help="tiny sizes and one run, only to see that it works")
    add("--seconds", type=int, metavar="N", help="how long each side of `votes` is pressed")
    add(
        "--against",
        type=lambda folder: Checkout(Path(folder).resolve()),
        metavar="CHECKOUT",
        help="in `votes`, also press the bot of this other checkout, which has its own .venv",
    )
    add("--profile", type=Path, metavar="FILE", help="cProfile the bot in `votes`, to this file")
    add(
        "--scratch",
        type=Path,
        default=Path(__file__).resolve().parents[1],
        metavar="FOLDER",
        help="2 GB on a real disk; the checkout by default, since /tmp may be in memory",
    )
    given = parser.parse_args()
    if unknown := [name for name in given.measures if name not in MEASURES]:
        parser.error(f"no measure is called {unknown[0]}: choose from {', '.join(MEASURES)}")
    if any(number is not None and number < 1 for number in (given.runs, given.seconds)):
        parser.error("--runs and --seconds must be at least 1")
    if not given.scratch.is_dir():
        parser.error(f"{given.scratch} is not a folder")
    if given.against and not given.against.python.exists():
        parser.error(f"there is no {given.against.python}: run scripts/run --help in that checkout")
    return given


async def measure(lab: Lab, names: list[str]) -> None:
    rows = []
    try:
        for name in names:
            progress(f"{name}…")
            began = time.perf_counter()
            rows += [(name, row) for row in await MEASURES[name](lab)]
            progress(f"{name} took {time.perf_counter() - began:.0f} s")
    finally:
        if rows:  # A late failure should not cost the figures that came before it.
            print(report(rows, lab.scale, lab.folder, profiled=lab.profile is not None))


def main() -> None:
    given = arguments()
    scale = QUICK if given.quick else FULL
    scale = replace(
        scale,
        runs=given.runs or scale.runs,
        long_runs=given.runs or scale.long_runs,
        vote_seconds=given.seconds or scale.vote_seconds,
    )
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=given.scratch) as scratch:
        folder = Path(scratch).resolve()
        (folder / ".gitignore").write_text("*\n")
        lab = Lab(folder, scale, given.profile and given.profile.resolve(), given.against)
        asyncio.run(measure(lab, given.measures or list(MEASURES)))


if __name__ == "__main__":
    main()
