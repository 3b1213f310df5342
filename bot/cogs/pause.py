"""The safety tool. Nothing shown, stored or logged says who used it."""

from bot.cards.prompts import PAUSE
from bot.cogs.base import Cog, command
from bot.interactions.calls import Undelivered
from bot.interactions.channels import Channels
from bot.interactions.context import Context
from bot.ui.card import Card
from rules.actions.step import check_seated


class PauseCog(Cog):
    @command("Ask, without your name, to change direction")
    async def pause(self, context: Context) -> None:
        # It is no step of the game: a step would mark its player present, and be journalled.
        # And it goes through the channel, since every reply shows who used the command.
        table = await context.table()
        check_seated(table.game, await context.player())
        try:
            await Channels(context.interaction.client, table, context.interaction).post(
                context.place, PAUSE
            )
        except Undelivered:
            answer = (
                "I could not post here without showing your name, so **the table has not been "
                "told**. Say it yourself or ask a friend to, and have a moderator check that I "
                "may send messages here."
            )
        else:
            answer = "The table has been asked to pause. Nothing shows or records that it was you."
        await context.reply_private(Card(answer))
