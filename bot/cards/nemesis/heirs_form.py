"""The form in which a Nemesis's two heirs are named."""

from bot.ui.controls import does
from bot.ui.form import LONGEST_NUMBER, Field, Form
from rules.model.phrases import _
from rules.model.state import Nemesis


def heirs_form(forebear: Nemesis) -> Form:
    bonus = forebear.bonus
    hint = _(
        "1 to {most}. The second heir takes the rest of the +{bonus}.", most=bonus - 1, bonus=bonus
    )
    share = Field(
        "first_bonus",
        _("First heir’s Bonus"),
        LONGEST_NUMBER,
        hint=hint,
        example=_("Half, if you give none"),
    )
    return Form(
        _("Name heirs"),
        does("heirs", forebear.id),
        (
            Field("first", _("First heir"), required=True),
            share,
            Field("second", _("Second heir"), required=True),
        ),
    )
