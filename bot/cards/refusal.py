"""Private messages: refusals with their way out, questions, and apologies."""

from collections.abc import Mapping

from bot.cards import buttons
from bot.ui.card import Button, Card, Tone, line, lines, rows, when
from bot.ui.controls import does
from bot.ui.markup import escape, small
from bot.ui.prose import ending_quotes
from rules.model.phrases import _
from rules.model.refusals import (
    AtDeathsDoor,
    ConflictOpen,
    NoCharacter,
    NoGame,
    NotSeated,
    OutOfDate,
    Refusal,
)

_LONGEST_CAUSE = 1500


class GameMoved(OutOfDate):
    def __init__(self, channel: int) -> None:
        super().__init__(_("That game has moved, and its cards here are closed."))
        self.channel = channel


def done_card() -> Card:
    return line(_("Done."))


def answered_in_private_card() -> Card:
    return line(small(_("Answered in private.")))


def refusal_card(
    refusal: Refusal, saved_form: int | None = None, *, by_buttons: bool = False
) -> Card:
    """`by_buttons` offers buttons in place of commands, for where the bot can only reply."""
    hint, ways_out = _way_out(refusal)
    if by_buttons and ways_out:
        hint = ""
    elif by_buttons and isinstance(refusal, OutOfDate) and not hint:
        ways_out = (buttons.table(),)
    reopen = Button(_("Back to the form"), does("reopen", saved_form or 0), "primary")
    notes = (hint, _("What you typed is kept for a day.") if saved_form else "")
    return Card(
        head=escape(refusal.sentence[:_LONGEST_CAUSE]),
        foot=lines(*(small(note) for note in notes if note)),
        controls=rows(when(saved_form, reopen), *ways_out),
        tone=Tone.ASH,
    )


def _way_out(refusal: Refusal) -> tuple[str, tuple[Button, ...]]:
    match refusal:
        case NoGame():
            return _("`/poolaris start` begins a game here."), (buttons.start(),)
        case GameMoved():
            return _("It is now in {channel}.", channel=f"<#{refusal.channel}>"), ()
        case NotSeated():
            return _("`/poolaris join` takes a seat."), (buttons.join(),)
        case NoCharacter():
            return _("`/poolaris character create` makes one."), buttons.ways_in()
        case ConflictOpen() | AtDeathsDoor():
            waits = Button(_("What waits for me"), does("help", "now"), "primary")
            return "", (waits, buttons.table())
        case _:
            return "", ()


def apology_card(cause: str, reference: str) -> Card:
    advice = _(
        "If it keeps happening, give the bot’s host this reference: `{reference}`",
        reference=reference,
    )
    return Card(cause, foot=small(advice), controls=rows(buttons.table()), tone=Tone.BLOOD)


def unanswered_card(*, saved: bool) -> Card:
    if saved:
        text = _("That step is saved, but Discord did not take my answer.")
    else:
        text = _("Discord did not take my answer. If nothing happened, try again.")
    return Card(text, controls=rows(when(saved, buttons.table())), tone=Tone.ASH)


def typed_text_card(fields: Mapping[str, str]) -> Card:
    typed = (escape(text) for text in fields.values() if text.strip() and not text.isdecimal())
    return Card(_("**What you typed**"), tuple(typed), tone=Tone.ASH)


def question_card(question: str, detail: str, *yes: Button) -> Card:
    return Card(f"### {question}", ending_quotes(detail), controls=rows(*yes, buttons.cancel()))
