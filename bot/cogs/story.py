"""Scenes, notes and loose ends."""

from bot.cards.result.forms import note_form
from bot.cards.story.loose_ends import end_mark, loose_ends_card, open_ends
from bot.cards.story.notes import noted_card
from bot.cogs.base import SESSION_GROUP, Cog, command
from bot.interactions.context import Context
from bot.interactions.router import on_press, on_submit, opens_form
from bot.storage.journal import Topic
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
        ends = await context.read_journal(open_ends, Topic.LASTING)
        await context.show_page(loose_ends_card(ends, number))

    @on_press("tie_off")
    async def tie_off(self, context: Context, mark: str) -> None:
        context.checked_at_step = (await context.table()).game.step
        ends = await context.read_journal(open_ends, Topic.LASTING)
        if (end := next((end for end in ends if end_mark(end) == mark), None)) is None:
            raise OutOfDate(_("That loose end is tied off already."))
        left = loose_ends_card([other for other in ends if other is not end], 1)
        await context.play(TieOff(key=end.key, text=end.text), done=left)
