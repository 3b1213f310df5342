"""Putting off Ctrl+C, since a card that is on its way must arrive before it can be deleted."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_STOPS: tuple[int, ...] = (signal.SIGINT, signal.SIGTERM)


@contextmanager
def deferring_signals() -> Iterator[Callable[[], bool]]:
    """Gives a way to ask whether a signal has come. A second one has its usual effect."""
    caught: list[int] = []

    def catch(number: int, _frame: object) -> None:
        caught.append(number)
        signal.signal(number, earlier[number])

    earlier = {number: signal.signal(number, catch) for number in _STOPS}
    try:
        yield lambda: bool(caught)
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
