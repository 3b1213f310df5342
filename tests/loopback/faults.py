"""Discord on a bad day: REST requests that fail, hang or take effect late."""

import asyncio
import contextlib
import math
import re

from tests.loopback.waiting import TIMEOUT, Changes

_ERRORS = {
    403: (50013, "Missing Permissions"),
    404: (10008, "Unknown Message"),
    429: (0, "You are being rate limited."),
}


class ApiError(Exception):
    """An error answer, in Discord's shape."""

    def __init__(self, status, code, message, **fields):
        super().__init__(message)
        self.status = status
        self.body = {"code": code, "message": message, **fields}


class Fault:
    """Holds each matching request for `seconds`, then fails it with `error` or lets it through."""

    def __init__(self, method, path, times, seconds, error):
        self.hits = 0
        self._method, self._path = method, re.compile(path)
        self._times = math.inf if times is None else times
        self._seconds, self._error = seconds, error
        self._lifted = asyncio.Event()
        self._changes = Changes()

    def lift(self):
        """Match nothing more, and stop holding the requests that were caught."""
        self._times = 0
        self._lifted.set()

    async def reached(self, hits=1, timeout=TIMEOUT):
        """Wait until this many requests have been caught."""
        await self._changes.until(
            lambda: self.hits >= hits, timeout, lambda: f"{self._method} {self._path.pattern}"
        )

    def matches(self, method, path):
        return self.hits < self._times and self._method in (method, "*") and self._path.search(path)

    async def strike(self):
        self.hits += 1
        self._changes.notify()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(self._seconds):
                await self._lifted.wait()
        if self._error:
            raise ApiError(**self._error)


class Faults:
    """Each fault matches a method (or "*") and a regex, searched for in the path after /api/v10.

    It strikes `times` requests, or with None all of them until it is lifted. discord.py retries
    a 429 or a 500 by itself, five times in all. `latency` gives the seconds that each request, and
    then each answer, takes on its way.
    """

    def __init__(self):
        self._faults = []
        self.latency = None

    def fail(self, method, path, status, *, times=1, code=None, retry_after=0.05, is_global=False):
        """Answer with this status; the request has no effect."""
        usual_code, message = _ERRORS.get(status, (0, "Server Error"))
        error = {"status": status, "code": code or usual_code, "message": message}
        if status == 429:
            error |= {"retry_after": retry_after, "global": is_global}
        return self._add(Fault(method, path, times, 0, error))

    def refuse_field(self, method, path, field, complaint, *, times=1):
        """Answer as Discord does to a bad body. `field` is a path, such as components.0.content."""
        errors = {"_errors": [{"code": "BASE_TYPE_BAD_LENGTH", "message": complaint}]}
        for key in reversed(field.split(".")):
            errors = {key: errors}
        error = {"status": 400, "code": 50035, "message": "Invalid Form Body", "errors": errors}
        return self._add(Fault(method, path, times, 0, error))

    def hang(self, method, path, *, times=1):
        """Never answer; the request has no effect. Once lifted, it ends in a 503."""
        error = {"status": 503, "code": 0, "message": "Service Unavailable"}
        return self._add(Fault(method, path, times, None, error))

    def delay(self, method, path, seconds=None, *, times=1):
        """Let the request take effect only after this long, or with None once lifted."""
        return self._add(Fault(method, path, times, seconds, None))

    def lift(self):
        for fault in self._faults:
            fault.lift()
        self._faults.clear()

    async def travel(self):
        if self.latency:
            await asyncio.sleep(self.latency())

    async def apply(self, method, path):
        await self.travel()
        for fault in self._faults:
            if fault.matches(method, path):
                await fault.strike()
                return

    def _add(self, fault):
        self._faults.append(fault)
        return fault
