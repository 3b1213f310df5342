"""Sending a card again without its images, if Discord refuses the message for one."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from cachetools import TTLCache

from bot.discord_api.emoji import Emoji
from bot.discord_api.requests import Answer, RequestFailed
from bot.ui.card import Card, Portrait

_KEPT = 1000
_TRIED_AGAIN_AFTER = 24 * 3600
_BLOCKED_LINK = 240000

Send = Callable[[Card], Awaitable[Answer]]


class Images:
    def __init__(self, emoji: Emoji) -> None:
        self._emoji = emoji
        self._refused: TTLCache[Portrait, bool] = TTLCache(_KEPT, _TRIED_AGAIN_AFTER)
        self._owners_to_tell: TTLCache[int | None, bool] = TTLCache(_KEPT, _TRIED_AGAIN_AFTER)

    async def send(self, card: Card, send: Send[Answer]) -> Answer:
        """Send a card, without its pictures or its portrait if that is what it takes."""
        if card.portrait in self._refused:
            card = replace(card, portrait=None)
        illustrated = self._emoji.shown_in(card)
        try:
            return await send(illustrated)
        except RequestFailed as failure:
            has_images = illustrated is not card or card.portrait
            if not has_images or (failure.status != 400 and failure.code != _BLOCKED_LINK):
                raise
        answer = await send(replace(card, portrait=None))
        if portrait := card.portrait:
            self._refused[portrait] = self._owners_to_tell[portrait.owner] = True
        return answer

    def take_refusal_for(self, account: int) -> bool:
        """Whether this person's portrait has been refused. It is true once for each refusal."""
        return self._owners_to_tell.pop(account, False)
