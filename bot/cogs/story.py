"""Scenes, notes and loose ends."""

from functools import partial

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
        context.hand_back(text)
        await context.play(
            AddNote(text=text, is_loose=loose_end), done=noted_card(is_loose=loose_end)
        )

    @opens_form("note")
    async def note_form(self, context: Context, result: int) -> Form:
        await context.recall(result)
        return note_form(known_result((await context.seated_step()).game, result))

    @on_submit("note")
    async def noted(self, context: Context, result: int) -> None:
        is_loose = bool(context.chosen("loose_end"))
        note = AddNote(text=context.field("text"), result=result, is_loose=is_loose)
        await context.play(note, done=noted_card(is_loose=is_loose))

    @on_press("loose_ends")
    async def loose_ends(self, context: Context, number: int) -> None:
        ends = await _open_ends(context, ENDS_ON_A_PAGE, number)
        await context.show_page(loose_ends_card(ends, number))

    @on_press("tie_off")
    async def tie_off(self, context: Context, step: int, mark: str) -> None:
        table = await context.table()
        context.checked_at_step = table.game.step
        of_that_step = partial(look_ups.open_ends_at, game_id=table.id, step=step)
        ends = await context.services.jobs.look_up(of_that_step)
        if (end := next((end for end in ends if end_mark(end) == mark), None)) is None:
            raise OutOfDate(_("That loose end is tied off already."))
        latest, total = await _open_ends(context, ENDS_ON_A_PAGE + 1)
        left = OpenEnds([other for other in latest if other != end][:ENDS_ON_A_PAGE], total - 1)
        await context.play(TieOff(key=end.key, text=end.text), done=loose_ends_card(left, 1))


async def _open_ends(context: Context, on_a_page: int, page: int = 1) -> OpenEnds:
    game_id = (await context.table()).id
    ask = partial(look_ups.open_ends, game_id=game_id, on_a_page=on_a_page, page=page)
    return await context.services.jobs.look_up(ask)
