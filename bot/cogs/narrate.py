"""The last phase of a conflict: telling what happened."""

from typing import Literal

from bot.cards.nemesis.moment import MomentCard
from bot.cards.result.card import ResultCard, past_result_card
from bot.cards.result.forms import narrate_form
from bot.cards.result.questions import mark_of, pass_on_question, removed_card, replace_or_add
from bot.cogs.base import Cog, command
from bot.cogs.placing import place, readings, tell
from bot.interactions.context import Context
from bot.interactions.router import on_press, on_submit, opens_form
from bot.ui.controls import does
from bot.ui.form import Form, as_typed
from rules.actions.monologues import EndMonologue, TakeDie
from rules.actions.narration import Narrate, PassOn, RemoveTelling, known_result, result_to_narrate
from rules.model.phrases import _
from rules.model.state import Moment, Result


class NarrateCog(Cog):
    @command(_("Tell how a result came about"), text=_("Leave it out for a form"))
    async def narrate(self, context: Context, text: str = "") -> None:
        if text:
            context.typed.keep_for(does("narrate"), text=text)
            await place(context, {"text": text})
            return
        tellable, meant = await readings(context)
        is_a_correction = len(tellable) == 1 and tellable[0].narration
        await context.open(narrate_form(tellable[0] if is_a_correction else meant))

    @opens_form("narrate")
    async def narrate_form(self, context: Context, result: int | None = None) -> Form:
        return narrate_form(None if result is None else await _to_narrate(context, result))

    @on_submit("narrate")
    async def narrated(self, context: Context, result: int | None = None) -> None:
        text = context.typed["text"]
        if result is None:
            await place(context, {"text": text})
        elif (told := await _to_narrate(context, result)).narration and not text.strip():
            await context.play(RemoveTelling(result=result), done=removed_card(told))
        else:
            await context.play(Narrate(result=result, text=text))

    @on_press("tell")
    async def chosen(self, context: Context, kept: int, result: int) -> None:
        (_press, words), meant = await context.kept(kept), await _to_narrate(context, result)
        if as_typed(meant.narration):
            await context.show_page(replace_or_add(kept, words["text"], meant))
        else:
            await tell(context, words, meant)

    @on_press("retell")
    async def retold(
        self, context: Context, kept: int, result: int, mark: str, how: Literal["replace", "add"]
    ) -> None:
        (_press, words), meant = await context.kept(kept), await _to_narrate(context, result)
        if mark != mark_of(meant):
            await self.chosen(context, kept, result)
            return
        earlier = as_typed(meant.narration) if how == "add" else ""
        await tell(context, words | {"text": f"{earlier}\n\n{words['text']}"}, meant)

    @on_press("past_result")
    async def past_result(self, context: Context, result: int) -> None:
        await context.recall(result)
        table = context.table
        moment = MomentCard(result).draw(table)
        await context.reply.in_private(
            moment or past_result_card(table.game, known_result(table.game, result))
        )

    @on_press("ask_pass_on")
    async def ask_pass_on(self, context: Context, result: int) -> None:
        step = context.seated_step()
        question = pass_on_question(step.game, known_result(step.game, result), step.by)
        await context.ask(question, ResultCard(result))

    @on_press("pass_on")
    async def pass_on(self, context: Context, result: int, player: int) -> None:
        await context.play(PassOn(result=result, to=player))

    @on_press("take_die")
    async def take_die(self, context: Context, result: int) -> None:
        await context.play(TakeDie(result=result))

    @on_press("end_monologue")
    async def end_monologue(self, context: Context, result: int) -> None:
        await context.play(EndMonologue(result=result))


async def _to_narrate(context: Context, result: int) -> Result | Moment:
    await context.recall(result)
    step = context.writers_step()
    return result_to_narrate(step.game, step.by, result)
