"""The forms in which a result is told, or noted."""

from bot.ui.card import Option
from bot.ui.controls import does
from bot.ui.form import LONGEST_TITLE, Field, Form, as_typed
from rules.model import limits
from rules.model.phrases import _
from rules.model.state import Moment, Result


def narrate_form(result: Result | Moment | None) -> Form:
    """The narration form. With no `result`, the bot asks afterwards which one is meant."""
    told = as_typed(result.narration) if result else ""
    hint = (
        _("Empty it to remove your narration.")
        if told
        else _("How does it fall, and what does it swear? It will remember.")
        if isinstance(result, Moment) and result.change == "defeated"
        else _("It is posted in the channel, and kept for the chronicle.")
    )
    text = Field("text", _("What happens?"), limits.NARRATION, told, hint, not told, has_lines=True)
    if result is None:
        return Form(_("Narrate"), does("narrate"), (text,))
    name = result.roll.who.name if isinstance(result, Result) else result.foes[-1].name
    heading = _("Narrate: {name}", name=name)[:LONGEST_TITLE]
    return Form(heading, does("narrate", result.id), (text,))


def note_form(result: Result) -> Form:
    hint = _("One line to remember it by, for the recap and the book.")
    answers = (Option(_("No"), 0), Option(_("Yes, bring it up again"), 1))
    fields = (
        Field("text", _("What happened?"), limits.LINE, hint=hint, required=True),
        Field("loose_end", _("Is it a loose end?"), options=answers, example=_("No")),
    )
    heading = _("Note: {name}", name=result.roll.who.name)[:LONGEST_TITLE]
    return Form(heading, does("note", result.id), fields)
