"""Cards that prompt the table: inspiration, and the call to pause."""

from dataclasses import replace

from bot.lore.inspire import Kind
from bot.ui.card import Button, Card, Tone, controls, row
from bot.ui.controls import does
from bot.ui.markup import escape, small
from rules.model.phrases import N_, _

_HEADINGS: dict[Kind, str] = {
    "scene": N_("A scene"),
    "complication": N_("A complication"),
    "name": N_("A name"),
    "nemesis": N_("A Nemesis"),
}


def inspiration_card(kind: Kind, prompt: str) -> Card:
    another = Button(_("Another"), does("inspire", kind))
    return Card(f"### 💫 {_(_HEADINGS[kind])}", (escape(prompt),), controls=controls(row(another)))


def complication_card(prompt: str, result: int) -> Card:
    return replace(
        inspiration_card("complication", prompt),
        foot=small(_("Only you see this. Use it, bend it or ignore it.")),
        controls=controls(row(Button(_("Another"), does("twist", result)))),
    )


def pause_card() -> Card:
    return Card(
        head="### ✋ " + _("Pause"),
        body=(
            _(
                "Someone at this table asks to pause and change direction. Set aside what was just "
                "happening, and carry on another way."
            ),
        ),
        foot=small(_("Nobody has to say who asked, or why. Nothing is locked.")),
        tone=Tone.BLOOD,
    )


def pause_receipt(*, posted: bool) -> Card:
    if posted:
        return Card(
            _("The table has been asked to pause. Nothing shows or records that it was you.")
        )
    return Card(
        _(
            "I could not post here without showing your name, so **the table has not been told**. "
            "Say it yourself or ask a friend to, and have a moderator check that I may send "
            "messages here."
        )
    )
