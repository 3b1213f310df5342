"""The safety tool. Nothing shown, stored or logged says who used it."""

from bot.cards.prompts import pause_receipt
from bot.cogs.base import Cog, command
from bot.interactions.context import Context
from rules.actions.step import check_seated
from rules.model.phrases import _


class PauseCog(Cog):
    @command(_("Ask, without your name, to change direction"))
    async def pause(self, context: Context) -> None:
        # It is no step of the game: a step would mark its player present, and be journalled.
        context.is_anonymous = True
        check_seated(context.game, context.player)
        await context.reply.confirm_in_time(private=True)
        stands = await self.services.pauses.post(context.reply.place, context.table.id)
        await context.reply.in_private(pause_receipt(posted=stands))
