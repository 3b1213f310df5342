"""The last phase of a conflict: telling what happened."""

from bot.cards.forms import Form, narrate_form
from bot.cogs.base import Cog, command
from bot.controls import does
from bot.talk.router import on_press, on_submit, opens_form
from bot.talk.turn import Turn
from rules.actions.narration import EndMonologue, Narrate, TakeDie, result_to_narrate


class NarrateCog(Cog):
    @command("Tell how a result came about", text="Leave it out for a form")
    async def narrate(self, turn: Turn, text: str = "") -> None:
        if text:
            turn.keep_for(does("narrate"), text=text)
            await turn.play(Narrate(text=text))
        else:
            await turn.open(await self.narrate_form(turn))

    @opens_form("narrate")
    async def narrate_form(self, turn: Turn, result: int | None = None) -> Form:
        step = await turn.glance()
        return narrate_form(result_to_narrate(step.game, step.by, result))

    @on_submit("narrate")
    async def narrated(self, turn: Turn, result: int) -> None:
        await turn.play(Narrate(result=result, text=turn.field("text")))

    @on_press("take_die")
    async def take_die(self, turn: Turn, result: int) -> None:
        await turn.play(TakeDie(result=result))

    @on_press("end_monologue")
    async def end_monologue(self, turn: Turn, result: int) -> None:
        await turn.play(EndMonologue(result=result))
