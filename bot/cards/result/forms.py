"""The form in which a result is told."""

from bot.ui.controls import does
from bot.ui.form import LONGEST_TITLE, Field, Form, as_typed
from rules.model import limits
from rules.model.phrases import _
from rules.model.state import Result


def narrate_form(result: Result) -> Form:
    hint = _("It is posted in the channel, and kept for the chronicle.")
    text = Field(
        "text",
        _("What happens?"),
        limits.NARRATION,
        as_typed(result.narration),
        hint,
        True,
        has_lines=True,
    )
    heading = _("Narrate: {name}", name=result.roll.who.name)[:LONGEST_TITLE]
    return Form(heading, does("narrate", result.id), (text,))
