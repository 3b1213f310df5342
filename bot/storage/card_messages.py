"""Which message shows each live card, so that a card can be edited a month later."""

import json
from typing import NamedTuple

from bot.storage.database import Database
from rules.engine import CACHED_GAMES
from rules.recent import Recent


class Posted(NamedTuple):
    channel: int
    message: int


class CardMessages:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: Recent[int, dict[str, Posted]] = Recent(CACHED_GAMES)

    async def of(self, game_id: int) -> dict[str, Posted]:
        """A game's cards by address. Change it in place, then `save`."""
        if (cards := self._cache.get(game_id)) is not None:
            return cards
        rows = await self._database.read("SELECT body FROM card_messages WHERE game = ?", game_id)
        if (read_meanwhile := self._cache.get(game_id)) is not None:
            return read_meanwhile
        stored = json.loads(rows[0][0]) if rows else {}
        return self._cache.put(game_id, {card: Posted(*ids) for card, ids in stored.items()})

    async def save(self, game_id: int, cards: dict[str, Posted]) -> None:
        await self._database.execute(
            "REPLACE INTO card_messages SELECT id, ? FROM games WHERE id = ?",
            json.dumps(cards),
            game_id,
        )
