"""Background work on many games, with their servers taking turns."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable

log = logging.getLogger(__name__)

_AT_ONCE, _AT_ONCE_IN_A_SERVER = 32, 2


class Workers:
    """Does one chore for any game that needs it. A game is queued only once at a time."""

    def __init__(self, chore: str, work: Callable[[int], Awaitable[object]]) -> None:
        self._chore, self._work = chore, work
        self._queued: dict[int, dict[int, None]] = {}
        """Each server's games, in order."""
        self._running: dict[int, asyncio.Task[None]] = {}
        self._running_in: Counter[int] = Counter()

    def start(self, games: Iterable[tuple[int, int]]) -> None:
        """Queue the chore for these games, each given with its server."""
        for game_id, server in games:
            if game_id not in self._running:
                self._queued.setdefault(server, {})[game_id] = None
        self._fill_slots()

    def cancel(self) -> None:
        self._queued.clear()
        for task in self._running.values():
            task.cancel()

    def _fill_slots(self) -> None:
        while len(self._running) < _AT_ONCE:
            with_room = (s for s in self._queued if self._running_in[s] < _AT_ONCE_IN_A_SERVER)
            if (server := next(with_room, None)) is None:
                return
            games = self._queued.pop(server)
            del games[game_id := next(iter(games))]
            if games:
                self._queued[server] = games
            self._running_in[server] += 1
            self._running[game_id] = asyncio.create_task(self._run(game_id, server))

    async def _run(self, game_id: int, server: int) -> None:
        try:
            await self._work(game_id)
        except Exception:
            facts = {"chore": self._chore, "game": game_id}
            log.exception("a chore failed, and will be tried again", extra={"facts": facts})
        finally:
            del self._running[game_id]
            self._running_in -= Counter([server])
            self._fill_slots()
