"""Scenes, notes and loose ends."""

from bot.cards.result.forms import note_form
from bot.cards.story.loose_ends import ENDS_ON_A_PAGE, end_mark, loose_ends_card
from bot.cards.story.notes import noted_card
from bot.chronicle.loose_ends import OpenEnds
from bot.cogs.base import SESSION_GROUP, Cog, command
from bot.interactions.context import Context
from bot.interactions.router import on_press, on_submit, opens_form
from bot.storage import look_ups
from bot.ui.form import Form
from rules.actions.narration import known_result
from rules.actions.story import AddNote, OpenScene, TieOff
from rules.model.phrases import _
from rules.model.refusals import OutOfDate


class StoryCog(Cog):
    group = SESSION_GROUP

    @command(_("Open a scene in this channel"), title=_("What it is called in the book"))
    async def scene(self, context: Context, title: str) -> None:
        await context.play(OpenScene(title=title))

    @command(
        _("Add a line to the chronicle, quietly"),
        text=_("What happened"),
        loose_end=_("Bring it up again, until it is tied off"),
    )
    async def note(self, context: Context, text: str, loose_end: bool = False) -> None:
        context.typed.hand_back(text)
        await context.play(
            AddNote(text=text, is_loose=loose_end), done=noted_card(is_loose=loose_end)
        )

    @opens_form("note")
    async def note_form(self, context: Context, result: int) -> Form:
        await context.recall(result)
        return note_form(known_result(context.seated_step().game, result))

    @on_submit("note")
    async def noted(self, context: Context, result: int) -> None:
        is_loose = bool(context.typed.chosen("loose_end"))
        note = AddNote(text=context.typed["text"], result=result, is_loose=is_loose)
        await context.play(note, done=noted_card(is_loose=is_loose))

    @on_press("loose_ends")
    async def loose_ends(self, context: Context, number: int) -> None:
        ends = await context.look_up(look_ups.open_ends, on_a_page=ENDS_ON_A_PAGE, page=number)
        await context.show_page(loose_ends_card(ends, number))

    @on_press("tie_off")
    async def tie_off(self, context: Context, step: int, mark: str) -> None:
        context.relies_on_table = True
        ends = await context.look_up(look_ups.open_ends_at, step=step)
        if (end := next((end for end in ends if end_mark(end) == mark), None)) is None:
            raise OutOfDate(_("That loose end is tied off already."))
        latest, total = await context.look_up(look_ups.open_ends, on_a_page=ENDS_ON_A_PAGE + 1)
        left = OpenEnds([other for other in latest if other != end][:ENDS_ON_A_PAGE], total - 1)
        await context.play(TieOff(key=end.key, text=end.text), done=loose_ends_card(left, 1))
