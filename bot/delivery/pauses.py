"""The pause card. It goes through the channel, since a reply shows who used the command."""

import asyncio

from cachetools import TTLCache

from bot.cards.prompts import pause_card
from bot.discord_api.channels import Channels
from bot.discord_api.fair_queue import Priority
from bot.discord_api.places import Place
from bot.discord_api.requests import RequestFailed
from rules.engine import Clock

_STANDS_FOR_SECONDS = 60


class Pauses:
    def __init__(self, channels: Channels, clock: Clock) -> None:
        self._channels = channels
        self._recent: TTLCache[int, asyncio.Task[int]] = TTLCache(
            10_000, _STANDS_FOR_SECONDS, lambda: clock().timestamp()
        )

    async def post(self, place: Place, game_id: int) -> bool:
        """Return whether a pause stands there: a new one, or one from the last minute."""
        if (posting := self._recent.get(place.id)) is None:
            post = self._channels.post(place, game_id, pause_card(), Priority.PAUSE)
            posting = self._recent[place.id] = asyncio.create_task(post)
        try:
            await posting
        except RequestFailed:
            self._recent.pop(place.id, None)
            return False
        return True
