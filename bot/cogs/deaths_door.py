"""Death's door. It has no commands: it all happens on cards."""

from bot.cards.door.card import DoorCard, deadly_question, death_question
from bot.cards.result.card import ResultCard
from bot.cogs.base import Cog
from bot.interactions.context import Context
from bot.interactions.router import on_press
from rules.actions.deaths_door import AcceptDeath, FinalRoll, HoldDeadly, Stake
from rules.actions.monologues import Relent, open_result


class DeathsDoorCog(Cog):
    @on_press("deadly")
    async def deadly(self, context: Context, result: int) -> None:
        """The press that would open the door asks first."""
        after, _entry = context.dry_run(HoldDeadly(result=result))
        if len(after.doors) > len(context.game.doors):
            question = deadly_question(open_result(context.game, result))
            await context.ask(question, ResultCard(result))
        else:
            context.relies_on_table = True
            await context.play(HoldDeadly(result=result))

    @on_press("relent")
    async def relent(self, context: Context, result: int) -> None:
        await context.play(Relent(result=result))

    @on_press("court_death")
    async def court_death(self, context: Context, result: int) -> None:
        await context.play(HoldDeadly(result=result))

    @on_press("stake")
    async def stake(self, context: Context, door: int, dice: int) -> None:
        await context.play(Stake(door=door, dice=dice))

    @on_press("final_roll")
    async def final_roll(self, context: Context, door: int) -> None:
        await context.play(FinalRoll(door=door))

    @on_press("accept_death")
    async def accept_death(self, context: Context, door: int) -> None:
        step = context.seated_step()
        question = death_question(step.game, AcceptDeath(door=door).own(step))
        await context.ask(question, DoorCard(door))

    @on_press("die")
    async def die(self, context: Context, door: int) -> None:
        await context.play(AcceptDeath(door=door))
