"""The form for a character's epilogue."""

from bot.ui.controls import does
from bot.ui.form import LONGEST_TITLE, Field, Form, as_typed
from rules.model import limits
from rules.model.phrases import _
from rules.model.state import Game, Who
from rules.model.text import Narration


def epilogue_form(game: Game, who: Who, was: Narration | None) -> Form:
    question = (
        _("How is your character remembered?")
        if game.ruleset.has_gm
        else _("How is your knight remembered?")
    )
    hint = _("It closes the chronicle. Empty it to remove it.")
    text = Field("text", question, limits.NARRATION, as_typed(was), hint, has_lines=True)
    heading = _("Epilogue: {name}", name=who.name)[:LONGEST_TITLE]
    return Form(heading, does("edit_epilogue", who.character), (text,))
