"""The memory of the bot and its workers together."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from functools import lru_cache

import psutil

from bench.figures import MEBIBYTE

_SAMPLING = 0.02


def mebibytes(process: psutil.Process) -> float:
    """Resident, so what the processes share is counted more than once."""
    total = 0
    for each in _family(process, tuple(psutil.pids())):
        with suppress(psutil.NoSuchProcess):
            total += each.memory_info().rss
    return total / MEBIBYTE


@lru_cache(maxsize=1)
def _family(process: psutil.Process, _every_id: tuple[int, ...]) -> list[psutil.Process]:
    """Finding children reads a file for every process, so do it when one has come or gone."""
    return [process, *process.children(recursive=True)]


async def peak_during(process: psutil.Process, work: Awaitable[object]) -> float:
    running, peak = asyncio.ensure_future(work), mebibytes(process)
    while not running.done():
        await asyncio.wait([running], timeout=_SAMPLING)
        peak = max(peak, mebibytes(process))
    running.result()
    return peak
