"""Discord's global rate limit, shared between servers in turn."""

import asyncio
import heapq
import itertools
import math
import time
from dataclasses import dataclass
from enum import IntEnum

from bot.discord_api.requests import RequestFailed

_BURST = 8
_CLOCK_STEP = 0.001
_MOST_WAITING = 200
"""The size of one server's queue. A request that is turned away is retried at a tick."""


class Priority(IntEnum):
    PAUSE = 0
    PLAY = 1
    """What someone at a table is waiting to see, such as a result."""
    REMINDER = 2
    OLD_CARD = 3


@dataclass(order=True)
class _Ticket:
    priority: Priority
    arrival: int
    is_served: bool = False


class FairQueue:
    """The most urgent request goes first, but no server goes twice running while another waits."""

    def __init__(self, requests_a_second: float) -> None:
        self._interval = 1 / requests_a_second
        self._next_turn = -math.inf
        self._arrivals = itertools.count()
        self._waiting: dict[int, list[_Ticket]] = {}
        self._last_served: int | None = None

    async def turn(self, server: int, priority: Priority) -> None:
        """Wait until this server may make one request."""
        queue = self._waiting.setdefault(server, [])
        if len(queue) >= _MOST_WAITING and priority is not Priority.PAUSE:
            raise RequestFailed
        heapq.heappush(queue, ticket := _Ticket(priority, next(self._arrivals)))
        while True:
            until_the_next_turn = self._serve()
            if ticket.is_served:
                return
            # A sleep, since a simulated clock cannot tell that any other wait is for time.
            await asyncio.sleep(until_the_next_turn)

    def _serve(self) -> float:
        now = time.monotonic()
        self._next_turn = max(self._next_turn, now - _BURST * self._interval)
        while self._waiting and self._next_turn <= now + _CLOCK_STEP:
            self._next_turn += self._interval
            server = self._last_served = min(self._waiting, key=self._rank)
            queue = self._waiting.pop(server)
            heapq.heappop(queue).is_served = True
            if queue:
                self._waiting[server] = queue  # At the back, since a dict keeps its order.
        return self._next_turn - now

    def _rank(self, server: int) -> tuple[bool, Priority]:
        return server == self._last_served, self._waiting[server][0].priority
