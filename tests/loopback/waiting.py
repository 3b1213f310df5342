"""Waiting for a condition without polling."""

import asyncio

TIMEOUT = 60


class Changes:
    """Wakes those who wait on one part of the world whenever that part changes."""

    def __init__(self):
        self._waiters = set()

    def notify(self):
        for waiter in self._waiters:
            if not waiter.done():
                waiter.set_result(None)

    async def until(self, condition, timeout, describe):
        """Return the first true value of `condition()`; `describe()` says what never came."""
        try:
            async with asyncio.timeout(timeout):
                while not (result := condition()):
                    await self._next_change()
        except TimeoutError:
            raise TimeoutError(f"waited {timeout} s for {describe()}") from None
        return result

    async def _next_change(self):
        waiter = asyncio.get_running_loop().create_future()
        self._waiters.add(waiter)
        try:
            await waiter
        finally:
            self._waiters.discard(waiter)
