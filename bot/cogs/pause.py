"""The safety tool. Nothing shown, stored or logged says who used it."""

import asyncio

from cachetools import TTLCache

from bot.cards.prompts import pause_card, pause_receipt
from bot.cogs.base import Cog, command
from bot.discord_api.fair_queue import Priority
from bot.discord_api.places import Place
from bot.discord_api.requests import RequestFailed
from bot.interactions.context import Context
from bot.interactions.services import Services
from rules.actions.step import check_seated_or_host
from rules.model.phrases import _

_STANDS_FOR_SECONDS = 60


class PauseCog(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._recent: TTLCache[int, asyncio.Task[int]] = TTLCache(
            10_000, _STANDS_FOR_SECONDS, lambda: services.clock().timestamp()
        )

    @command(_("Ask, without your name, to change direction"))
    async def pause(self, context: Context) -> None:
        # A pause is not a step: that would mark its player present, and be journalled.
        context.is_anonymous = True
        check_seated_or_host(context.game, context.player)
        await context.reply.confirm_in_time(private=True)
        place = context.reply.place
        stands = await self._post(place, context.table.id)
        await context.reply.in_private(
            pause_receipt(posted=stands, lacks_the_bot=place.lacks_the_bot)
        )

    async def _post(self, place: Place, game_id: int) -> bool:
        """Post through the channel, since a reply shows who asked. Return whether it is there."""
        if (posting := self._recent.get(place.id)) is None:
            post = self.services.channels.post(place, game_id, pause_card(), Priority.PAUSE)
            posting = self._recent[place.id] = asyncio.create_task(post)
        try:
            await posting
        except RequestFailed:
            self._recent.pop(place.id, None)
            return False
        return True
