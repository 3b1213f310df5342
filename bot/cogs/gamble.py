"""The third phase of a conflict: the gamble."""

from bot.cogs.base import Cog, command
from bot.talk.router import on_press
from bot.talk.turn import Turn
from rules.actions.intentions import Gamble


class GambleCog(Cog):
    @command("Add dice from your Pool to your roll", dice="0 to 9")
    async def gamble(self, turn: Turn, dice: int) -> None:
        await turn.play(Gamble(dice=dice))

    @on_press("gamble")
    async def chose(self, turn: Turn, conflict: int, revision: int, dice: int) -> None:
        await turn.play(Gamble(conflict=conflict, revision=revision, dice=dice))
