"""Death's door. It has no commands: it all happens on cards."""

from bot.cogs.base import Cog
from bot.interactions.context import Context
from bot.interactions.router import on_press
from rules.actions.deaths_door import AcceptDeath, FinalRoll, HoldDeadly, Stake


class DeathsDoorCog(Cog):
    @on_press("deadly")
    async def deadly(self, context: Context, result: int) -> None:
        await context.play(HoldDeadly(result=result))

    @on_press("stake")
    async def stake(self, context: Context, door: int, dice: int) -> None:
        await context.play(Stake(door=door, dice=dice))

    @on_press("final_roll")
    async def final_roll(self, context: Context, door: int) -> None:
        await context.play(FinalRoll(door=door))

    @on_press("accept_death")
    async def accept_death(self, context: Context, door: int) -> None:
        await context.play(AcceptDeath(door=door))
