"""Cards that prompt the table: inspiration, and the call to pause."""

from bot.lore.inspire import Kind
from bot.ui.card import Button, Card, Tone, controls, row
from bot.ui.controls import does
from bot.ui.markup import escape, small

_HEADINGS = {
    "scene": "A scene",
    "complication": "A complication",
    "name": "A name",
    "nemesis": "A Nemesis",
}

PAUSE = Card(
    head="## ✋ Pause",
    body=(
        "Someone at this table asks to pause and change direction. Set aside what was just "
        "happening, and carry on another way.",
    ),
    foot=small("Nobody has to say who asked, or why. Nothing is locked."),
    tone=Tone.BLOOD,
)


def inspiration_card(kind: Kind, prompt: str) -> Card:
    another = Button("Another", does("inspire", kind))
    return Card(f"### 💫 {_HEADINGS[kind]}", (escape(prompt),), controls=controls(row(another)))


def complication_card(prompt: str, result: int) -> Card:
    return Card(
        head="### 💫 A complication",
        body=(escape(prompt),),
        foot=small("Only you see this. Use it, bend it or ignore it."),
        controls=controls(row(Button("Another", does("twist", result)))),
    )
