"""The third phase of a conflict: the gamble."""

from bot.cogs.base import Cog, command
from bot.interactions.context import Context
from bot.interactions.router import on_press
from rules.actions.intentions import Gamble
from rules.model import limits
from rules.model.phrases import _


class GambleCog(Cog):
    @command(_("Add dice from your Pool to your roll"), dice=_("0 to {most}", most=limits.GAMBLE))
    async def gamble(self, context: Context, dice: int) -> None:
        await context.play(Gamble(dice=dice))

    @on_press("gamble")
    async def chose(self, context: Context, conflict: int, revision: int, dice: int) -> None:
        await context.play(Gamble(conflict=conflict, revision=revision, dice=dice))
