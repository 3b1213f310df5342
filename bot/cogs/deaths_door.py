"""Death's door. It has no commands: it all happens on cards."""

from bot.cards.door.card import DoorCard, deadly_question, death_question
from bot.cards.result.card import ResultCard
from bot.cogs.base import Cog
from bot.interactions.context import Context
from bot.interactions.router import on_press
from rules.actions.characters import owner_of
from rules.actions.deaths_door import AcceptDeath, FinalRoll, HoldDeadly, Stake
from rules.actions.monologues import open_result


class DeathsDoorCog(Cog):
    @on_press("deadly")
    async def deadly(self, context: Context, result: int) -> None:
        step = context.seated_step()
        failure = open_result(step.game, result)
        if step.by != owner_of(step, failure.roll.who.character):
            await context.play(HoldDeadly(result=result))
            return
        context.dry_run(HoldDeadly(result=result))
        await context.ask(deadly_question(failure), ResultCard(result))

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
