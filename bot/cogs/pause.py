"""The safety tool. Nothing shown, stored or logged says who used it."""

from bot.cards.prompts import pause_card, pause_receipt
from bot.cogs.base import Cog, command
from bot.discord_api.requests import RequestFailed
from bot.interactions.context import Context
from rules.actions.step import check_seated
from rules.model.phrases import _


class PauseCog(Cog):
    @command(_("Ask, without your name, to change direction"))
    async def pause(self, context: Context) -> None:
        # It is no step of the game: a step would mark its player present, and be journalled.
        # And it goes through the channel, since every reply shows who used the command.
        table = await context.table()
        check_seated(table.game, await context.player())
        await context.confirm_in_time(private=True)
        try:
            await context.services.channels.post(
                table, context.place, pause_card(), context.interaction
            )
        except RequestFailed:
            await context.reply_private(pause_receipt(posted=False))
        else:
            await context.reply_private(pause_receipt(posted=True))
