"""The last phase of a conflict: telling what happened."""

from bot.cards.result.forms import narrate_form
from bot.cogs.base import Cog, command
from bot.interactions.context import Context
from bot.interactions.router import on_press, on_submit, opens_form
from bot.ui.controls import does
from bot.ui.form import Form
from rules.actions.narration import EndMonologue, Narrate, TakeDie, result_to_narrate
from rules.model.phrases import _


class NarrateCog(Cog):
    @command(_("Tell how a result came about"), text=_("Leave it out for a form"))
    async def narrate(self, context: Context, text: str = "") -> None:
        if text:
            context.keep_for(does("narrate"), text=text)
            await context.play(Narrate(text=text))
        else:
            await context.open(await self.narrate_form(context))

    @opens_form("narrate")
    async def narrate_form(self, context: Context, result: int | None = None) -> Form:
        step = await context.seated_step()
        return narrate_form(result_to_narrate(step.game, step.by, result))

    @on_submit("narrate")
    async def narrated(self, context: Context, result: int) -> None:
        await context.play(Narrate(result=result, text=context.field("text")))

    @on_press("take_die")
    async def take_die(self, context: Context, result: int) -> None:
        await context.play(TakeDie(result=result))

    @on_press("end_monologue")
    async def end_monologue(self, context: Context, result: int) -> None:
        await context.play(EndMonologue(result=result))
