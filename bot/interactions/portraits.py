"""Discord may refuse a portrait's address, and the whole message with it."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from cachetools import TTLCache

from bot.interactions.calls import Answer, Undelivered
from bot.ui.card import Card, Portrait

_KEPT = 1000
_TRIED_AGAIN_AFTER = 24 * 3600
_BLOCKED_LINK = 240000


class Portraits:
    def __init__(self) -> None:
        self._refused: TTLCache[Portrait, bool] = TTLCache(_KEPT, _TRIED_AGAIN_AFTER)
        self._owners_to_tell: TTLCache[int | None, bool] = TTLCache(_KEPT, _TRIED_AGAIN_AFTER)

    async def send(self, card: Card, send: Callable[[Card], Awaitable[Answer]]) -> Answer:
        """Send a card, without its portrait if that is what it takes."""
        if (portrait := card.portrait) is None:
            return await send(card)
        if portrait in self._refused:
            return await send(replace(card, portrait=None))
        try:
            return await send(card)
        except Undelivered as failure:
            if failure.status != 400 and failure.code != _BLOCKED_LINK:
                raise
        answer = await send(replace(card, portrait=None))
        self._refused[portrait] = self._owners_to_tell[portrait.owner] = True
        return answer

    def is_news_to(self, account: int) -> bool:
        """Whether this person's portrait has been refused since they were last asked about."""
        return self._owners_to_tell.pop(account, False)
