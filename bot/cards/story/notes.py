"""The private answers to someone who adds to the chronicle."""

from bot.cards.refusal import question_card
from bot.ui.card import Button, Card, line, lines
from bot.ui.controls import Control
from bot.ui.markdown import glimpse
from bot.ui.markup import escape
from rules.model.phrases import _


def noted_card(*, is_loose: bool = False) -> Card:
    if is_loose:
        return line("🧵 " + _("It is in the chronicle, and stays open until someone ties it off."))
    return line("📜 " + _("It is in the chronicle."))


def proxy_question(persona: str, text: str, keep: Control) -> Card:
    return question_card(
        _("Did you write this, as {persona}?", persona=escape(persona)),
        lines(
            glimpse(text),
            _("It came through another bot, so I cannot tell. Keep it only if it is yours."),
        ),
        Button(_("Keep it"), keep, "primary"),
    )
