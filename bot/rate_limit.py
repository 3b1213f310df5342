"""Limits on how often one person may make the bot do something."""

from collections.abc import Hashable
from datetime import datetime, timedelta

from cachetools import LRUCache

from rules.engine import Clock

_KEYS_KEPT = 10_000


class RateLimit:
    """At most `most` uses for each key in any `span` of time. A restart forgets them."""

    def __init__(self, most: int, span: timedelta, clock: Clock) -> None:
        self._most, self._span, self._clock = most, span, clock
        self._uses: LRUCache[Hashable, list[datetime]] = LRUCache(_KEYS_KEPT)

    def take(self, key: Hashable, uses: int = 1) -> bool:
        """Count these uses if they all fit, and return whether they do."""
        now = self._clock()
        recent = [used for used in self._uses.get(key, ()) if abs(now - used) < self._span]
        if fits := len(recent) + uses <= self._most:
            self._uses[key] = recent + [now] * uses
        return fits
