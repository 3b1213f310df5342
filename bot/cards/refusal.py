"""Private messages: refusals with their way out, questions, and apologies."""

from collections.abc import Mapping

from bot.cards.buttons import CREATE, JOIN, READY_MADE, SHOW_TABLE, START
from bot.ui.card import Button, Card, Tone, controls, lines, row, when
from bot.ui.controls import does
from bot.ui.markup import escape, small
from rules.model.refusals import AtDeathsDoor, ConflictOpen, NoCharacter, NoGame, NotSeated, Refusal

_WAYS_OUT: dict[type[Refusal], tuple[str, tuple[Button, ...]]] = {
    NoGame: ("`/poolaris start` begins a game here.", (START,)),
    NotSeated: ("`/poolaris join` takes a seat.", (JOIN,)),
    NoCharacter: ("`/poolaris character create` makes one.", (READY_MADE, CREATE)),
    ConflictOpen: ("`/poolaris table` posts its card again.", (SHOW_TABLE,)),
    AtDeathsDoor: ("`/poolaris table` posts its card again.", (SHOW_TABLE,)),
}
_LONGEST_CAUSE = 1500

DONE = Card("Done.")


def refusal_card(refusal: Refusal, saved_form: int | None = None) -> Card:
    hint, buttons = _WAYS_OUT.get(type(refusal), ("", ()))
    reopen = when(
        saved_form, Button("Back to the form", does("reopen", saved_form or 0), "primary")
    )
    notes = (hint, "What you typed is kept for a day." if saved_form else "")
    return Card(
        head=escape(str(refusal)[:_LONGEST_CAUSE]),
        foot=lines(*(small(note) for note in notes if note)),
        controls=controls(row(reopen, *buttons)),
        tone=Tone.ASH,
    )


def apology_card(cause: str, reference: str) -> Card:
    return Card(
        head=f"{cause} `/poolaris table` shows where the game stands.",
        foot=small(f"If it keeps happening, give the bot’s host this reference: `{reference}`"),
        tone=Tone.BLOOD,
    )


def typed_text_card(fields: Mapping[str, str]) -> Card:
    typed = (escape(text) for text in fields.values() if text.strip() and not text.isdecimal())
    return Card("**What you typed**", tuple(typed), tone=Tone.ASH)


def question_card(question: str, detail: str, yes: Button) -> Card:
    cancel = Button("Cancel", does("cancel"))
    return Card(f"### {question}", (detail,), controls=controls(row(yes, cancel)))
