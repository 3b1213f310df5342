"""Death's door. It has no commands: it all happens on cards."""

from bot.cogs.base import Cog
from bot.talk.router import on_press
from bot.talk.turn import Turn
from rules.actions.deaths_door import AcceptDeath, FinalRoll, HoldDeadly, Stake


class DeathsDoorCog(Cog):
    @on_press("deadly")
    async def deadly(self, turn: Turn, result: int) -> None:
        await turn.play(HoldDeadly(result=result))

    @on_press("stake")
    async def stake(self, turn: Turn, door: int, dice: int) -> None:
        await turn.play(Stake(door=door, dice=dice))

    @on_press("final_roll")
    async def final_roll(self, turn: Turn, door: int) -> None:
        await turn.play(FinalRoll(door=door))

    @on_press("accept_death")
    async def accept_death(self, turn: Turn, door: int) -> None:
        await turn.play(AcceptDeath(door=door))
