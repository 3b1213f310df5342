"""The games that are kept in memory. Any other is read from the store again."""

from collections import OrderedDict
from collections.abc import Callable
from time import monotonic

from cachetools import TTLCache

from rules.store import Table

STILL_PLAYING_SECONDS = 300


class GameCache:
    """The games last used. Each that comes back soon after it was let go makes room for one more.

    A game takes about 100 KB, so only a bot with that many playing at once comes to hold `most`.
    """

    def __init__(self, least: int, most: int, seconds: Callable[[], float] = monotonic) -> None:
        self._room, self._most = least, most
        self._tables: OrderedDict[int, Table] = OrderedDict()
        self._let_go: TTLCache[int, bool] = TTLCache(most, STILL_PLAYING_SECONDS, seconds)

    def get(self, game_id: int) -> Table | None:
        if table := self._tables.get(game_id):
            self._tables.move_to_end(game_id)
        return table

    def keep(self, table: Table) -> None:
        if table.id not in self._tables and self._let_go.pop(table.id, False):
            self._room = min(self._room + 1, self._most)
        self._tables[table.id] = table
        self._tables.move_to_end(table.id)
        if len(self._tables) > self._room:
            oldest, _table = self._tables.popitem(last=False)
            self._let_go[oldest] = True

    def drop(self, game_id: int) -> None:
        self._tables.pop(game_id, None)
