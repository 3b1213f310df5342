"""The safety tool. Nothing shown, stored or logged says who used it."""

from bot.cards.card import Card
from bot.cards.prompts import PAUSE
from bot.cogs.base import Cog, command
from bot.talk.calls import Undelivered
from bot.talk.channels import Channels
from bot.talk.turn import Turn
from rules.actions.step import check_seated


class PauseCog(Cog):
    @command("Ask, without your name, to change direction")
    async def pause(self, turn: Turn) -> None:
        # It is no step of the game: a step would mark its player present, and be journalled.
        # And it goes through the channel, since every reply shows who used the command.
        table = await turn.table()
        check_seated(table.game, await turn.player())
        try:
            await Channels(turn.interaction.client, table, turn.interaction).post(turn.place, PAUSE)
        except Undelivered:
            answer = (
                "I could not post here without showing your name, so **the table has not been "
                "told**. Say it yourself or ask a friend to, and have a moderator check that I "
                "may send messages here."
            )
        else:
            answer = "The table has been asked to pause. Nothing shows or records that it was you."
        await turn.tell(Card(answer))
