"""The three ways of pressing: without pause, on a schedule, and by turns."""

import asyncio
import gc
import itertools
import random
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from statistics import median
from typing import NamedTuple

import psutil

from bench.answers import is_deferred
from bench.figures import Figures
from bench.stage import Stage
from tests.loopback import Interaction
from tests.party import Party

Move = Callable[[], Awaitable[Interaction]]

AT_ONCE = 50
_SETTLING = 0.01


class Sample(NamedTuple):
    wait: float
    deferred: bool
    latency: float
    """From when it was sent, however long after it was due."""


async def at_each(tables: Iterable[Party], play: Callable[[Party], Awaitable[object]]) -> None:
    """Play at every table in turn, fifty at a time."""
    waiting = iter(tables)

    async def work() -> None:
        for table in waiting:
            await play(table)

    await asyncio.gather(*(work() for _ in range(AT_ONCE)))


async def flat_out(tables: Sequence[Party], seconds: float) -> Figures:
    """Each table votes again as soon as its card has been edited."""
    began, deferrals = time.perf_counter(), []

    async def press(table: Party) -> None:
        while time.perf_counter() < began + seconds:
            deferrals.append(is_deferred(await table.change_a_vote()))

    await asyncio.gather(*map(press, tables))
    return {"rate": len(deferrals) / (time.perf_counter() - began), "deferred": sum(deferrals)}


async def on_schedule(moves: Sequence[Move], rate: float, end: Awaitable[object]) -> list[Sample]:
    """Open loop: moves fall due at random, `rate` a second, however the bot is coping.

    They are dealt to the tables in turn. A wait runs from when the move was due to its first
    answer, so it includes any time that the table spent waiting for its previous one.
    """
    locks = [asyncio.Lock() for _ in moves]
    chance, started = random.Random(0), []

    async def make(move: Move, lock: asyncio.Lock, due: float) -> Sample:
        async with lock:
            interaction = await move()
        return Sample(interaction.answered_at - due, is_deferred(interaction), interaction.latency)

    with _without_collecting_garbage():
        ended, due = asyncio.ensure_future(end), time.perf_counter()
        for move, lock in itertools.cycle(zip(moves, locks, strict=True)):
            if (early := due - time.perf_counter()) > 0:
                await asyncio.sleep(early)
            if ended.done():
                break
            started.append(asyncio.create_task(make(move, lock, due)))
            due += chance.expovariate(rate)
        _, *samples = await asyncio.gather(ended, *started)
    return samples


@contextmanager
def _without_collecting_garbage() -> Iterator[None]:
    """A full collection stops the driver for 100 ms or more, which would count against the bot."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


async def by_turns(sides: Mapping[str, Sequence[Party]], samples: int) -> Figures:
    """Each side's median wait for a lone vote. The sides alternate, so that noise hits all."""
    waits: dict[str, list[float]] = {name: [] for name in sides}
    chance = random.Random(0)
    for turn in range(samples):
        for name in chance.sample(list(sides), len(sides)):
            tables = sides[name]
            waits[name].append((await tables[turn % len(tables)].change_a_vote()).latency)
            await asyncio.sleep(_SETTLING)  # The last side has yet to edit its table card.
    return {name: median(each) for name, each in waits.items()}


def cpu_seconds(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


@contextmanager
def cpu_shares(stage: Stage) -> Iterator[Figures]:
    """Filled in on leaving: the share of one core that the driver and the bot each used."""
    process, shares = stage.process, {}

    def clocks() -> tuple[float, float, float]:
        return time.perf_counter(), time.process_time(), cpu_seconds(process)

    before = clocks()
    yield shares
    wall, driver, own = (now - then for now, then in zip(clocks(), before, strict=True))
    shares.update({"driver": driver / wall, "cpu": own / wall})
