"""The fourth phase of a conflict: the cast."""

from bot.cogs.base import Cog, command
from bot.talk.router import on_press
from bot.talk.turn import Turn
from rules.actions.casting import Cast


class CastCog(Cog):
    @command("Cast the dice; any 1 wins")
    async def cast(self, turn: Turn) -> None:
        await turn.play(Cast())

    @on_press("cast")
    async def pressed(self, turn: Turn, conflict: int, revision: int) -> None:
        await turn.play(Cast(conflict=conflict, revision=revision))
