"""The third phase of a conflict: the gamble."""

from bot.cogs.base import Cog, command
from bot.interactions.context import Context
from bot.interactions.router import on_press
from rules.actions.intentions import Gamble


class GambleCog(Cog):
    @command("Add dice from your Pool to your roll", dice="0 to 9")
    async def gamble(self, context: Context, dice: int) -> None:
        await context.play(Gamble(dice=dice))

    @on_press("gamble")
    async def chose(self, context: Context, conflict: int, revision: int, dice: int) -> None:
        await context.play(Gamble(conflict=conflict, revision=revision, dice=dice))
