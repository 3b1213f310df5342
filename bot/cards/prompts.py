"""Cards that prompt the table: inspiration, and the call to pause."""

from dataclasses import replace

from bot.cards.story.loose_ends import loose_ends_button, to_tie_off
from bot.chronicle.loose_ends import LooseEnd
from bot.lore.deck import Kind
from bot.ui.card import Button, Card, Tone, paragraphs, rows, when
from bot.ui.controls import does
from bot.ui.markup import small
from rules.model.phrases import N_, _

_HEADINGS: dict[Kind, str] = {
    "scene": N_("A scene"),
    "complication": N_("A complication"),
    "name": N_("A name"),
    "nemesis": N_("A Nemesis"),
}


def inspiration_card(kind: Kind, prompt: str, end: LooseEnd | None = None) -> Card:
    """`prompt` is markup, and `end` is the loose end that it quotes."""
    another = Button(_("Another"), does("inspire", kind))
    return Card(
        head=f"### 💫 {_(_HEADINGS[kind])}",
        body=paragraphs(prompt),
        controls=rows(another, when(end, loose_ends_button())),
    )


def complication_card(prompt: str, result: int, end: LooseEnd | None) -> Card:
    return replace(
        inspiration_card("complication", prompt),
        foot=small(_("Use it, bend it or ignore it.")),
        controls=rows(
            Button(_("Another"), does("twist", result)), to_tie_off(end).button if end else None
        ),
    )


def pause_card() -> Card:
    return Card(
        head="### ✋ " + _("Pause"),
        body=(
            _(
                "Someone at this table asks to pause and change direction. Drop what was just "
                "happening, and carry on another way."
            ),
        ),
        foot=small(_("Nobody has to say who asked, or why. Nothing is locked.")),
        tone=Tone.BLOOD,
    )


def pause_receipt(*, posted: bool, lacks_the_bot: bool = False) -> Card:
    if posted:
        return Card(
            _("The table has been asked to pause. Nothing shows or records that it was you.")
        )
    if lacks_the_bot:
        return Card(
            _(
                "Here I can only answer you, which would show your name, so **the table has not "
                "been told**. Say it yourself, or ask a friend to."
            )
        )
    return Card(
        _(
            "I could not post here without showing your name, so **the table has not been told**. "
            "Say it yourself or ask a friend to, and have a moderator check that I may send "
            "messages here."
        )
    )
