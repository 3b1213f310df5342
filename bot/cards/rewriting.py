"""A form's field for a text that someone else may have written."""

from dataclasses import replace

from bot.ui.form import Field, as_typed
from rules.model.phrases import _
from rules.model.state import Game
from rules.model.text import Text

_LONGEST_EXAMPLE = 100


def rewriting(field: Field, text: Text | None, game: Game, player: int) -> Field:
    """Pre-fill the field only for the text's author: an edit makes the editor its author."""
    if not (text and text.text) or text.by in game.selves(player):
        return replace(
            field, value=as_typed(text), required=field.required and bool(as_typed(text))
        )
    is_long = len(text.text.encode("utf-16-le")) > 2 * _LONGEST_EXAMPLE
    return replace(
        field,
        required=False,
        hint=_("Someone else wrote this. Leave it empty to keep it, or write your own."),
        example=text.text[: _LONGEST_EXAMPLE // 2 - 1] + "…" if is_long else text.text,
    )
