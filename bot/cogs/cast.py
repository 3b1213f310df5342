"""The fourth phase of a conflict: the cast."""

from bot.cogs.base import Cog, command
from bot.interactions.context import Context
from bot.interactions.router import on_press
from rules.actions.casting import Cast
from rules.model.phrases import _


class CastCog(Cog):
    @command(_("Cast the dice; any 1 wins"))
    async def cast(self, context: Context) -> None:
        await context.play(Cast())

    @on_press("cast")
    async def pressed(self, context: Context, conflict: int, revision: int) -> None:
        await context.play(Cast(conflict=conflict, revision=revision))
