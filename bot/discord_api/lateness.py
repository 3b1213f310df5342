"""Telling whether an interaction may have reached the bot after its player saw it fail.

An interaction's id holds Discord's time of sending. The host's clock may be wrong, so that time is
held against the monotonic clock, by the offset at which recent ones were answered in time.
"""

import time
from collections import deque

import discord

_SAMPLES = 20


class Lateness:
    def __init__(self, late_after: float) -> None:
        self._late_after = late_after
        self.shards_resuming: set[int] = set()
        self._offsets: deque[float] = deque(maxlen=_SAMPLES)

    @staticmethod
    def offset_of(sent_at: float) -> float:
        return time.monotonic() - sent_at

    def note_answered(self, offset_on_arrival: float) -> None:
        self._offsets.append(offset_on_arrival)

    def may_be_late(self, sent_at: float) -> bool:
        if self._offsets:
            age = self.offset_of(sent_at) - min(self._offsets)
        else:  # A wrong clock only makes the first one look late, which costs it a deferral.
            age = discord.utils.utcnow().timestamp() - sent_at
        return abs(age) > self._late_after
