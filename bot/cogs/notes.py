"""Notes: adding one, and correcting or removing one's own, kept posts included."""

from bot.cards.result.forms import note_form
from bot.cards.story.notes import (
    NOTES_ON_A_PAGE,
    edit_note_form,
    note_mark,
    note_removed_card,
    noted_card,
    own_notes_card,
)
from bot.chronicle.notes import KeptNote
from bot.cogs.base import SESSION_GROUP, Cog, command
from bot.interactions.context import Context
from bot.interactions.router import on_press, on_submit, opens_form
from bot.storage import notes
from bot.ui.form import Form
from rules.actions.narration import known_result
from rules.actions.story import AddNote, CorrectNote, check_is_author
from rules.model.phrases import _
from rules.model.refusals import OutOfDate


class NotesCog(Cog):
    group = SESSION_GROUP

    @command(
        _("Add a line to the chronicle, quietly"),
        text=_("What happened; leave it out to edit your notes"),
        loose_end=_("Bring it up again, until it is resolved"),
    )
    async def note(self, context: Context, text: str = "", loose_end: bool = False) -> None:
        if not text:
            await self.own_notes(context, 1)
            return
        context.typed.hand_back(text)
        await context.play(
            AddNote(text=text, is_loose=loose_end), done=noted_card(is_loose=loose_end)
        )

    @opens_form("note")
    async def note_form(self, context: Context, result: int) -> Form:
        await context.recall(result)
        return note_form(known_result(context.writers_step().game, result))

    @on_submit("note")
    async def noted(self, context: Context, result: int) -> None:
        is_loose = bool(context.typed.chosen("loose_end"))
        note = AddNote(text=context.typed["text"], result=result, is_loose=is_loose)
        await context.play(note, done=noted_card(is_loose=is_loose))

    @on_press("own_notes")
    async def own_notes(self, context: Context, number: int) -> None:
        selves = context.game.selves(context.player)
        own = await context.look_up(
            notes.notes_by, authors=selves, on_a_page=NOTES_ON_A_PAGE, page=number
        )
        await context.show_page(own_notes_card(own, number))

    @opens_form("edit_note")
    async def edit_form(self, context: Context, step: int, mark: str) -> Form:
        return edit_note_form(await _own_note(context, step, mark))

    @on_submit("edit_note")
    async def edited(self, context: Context, step: int, mark: str) -> None:
        note, text = await _own_note(context, step, mark), context.typed["text"]
        if note.noted.result is not None:
            await context.recall(note.noted.result)
        done = noted_card(is_loose=note.noted.is_loose) if text.strip() else note_removed_card(note)
        await context.play(CorrectNote(was=note.noted, session=note.session, text=text), done=done)


async def _own_note(context: Context, step: int, mark: str) -> KeptNote:
    keys = [
        key for key in await context.look_up(notes.keys_at, step=step) if note_mark(key) == mark
    ]
    note = await context.look_up(notes.note_with, key=keys[0]) if keys else None
    if note is None:
        raise OutOfDate(_("That note has been removed."))
    check_is_author(context.game, context.player, note.noted.note)
    return note
