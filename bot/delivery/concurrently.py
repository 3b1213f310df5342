"""Working through many games, a few at a time."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

Item = TypeVar("Item")


async def for_each(
    items: Iterable[Item], work: Callable[[Item], Awaitable[object]], at_once: int
) -> None:
    """One item's fault must not stop the others, so the first is raised only at the end."""
    waiting, faults = list(items)[::-1], []

    async def worker() -> None:
        while waiting:
            try:
                await work(waiting.pop())
            except Exception as fault:
                faults.append(fault)

    await asyncio.gather(*(worker() for _worker in range(min(at_once, len(waiting)))))
    if faults:
        raise faults[0]
