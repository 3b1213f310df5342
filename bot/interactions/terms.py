"""A press counts only on the terms that its card showed."""

from bot.cards.subjects import card_at
from bot.ui.controls import Press
from rules.model.phrases import _
from rules.model.refusals import OutOfDate
from rules.model.state import Game


class CardChanged(OutOfDate):
    def __init__(self) -> None:
        super().__init__(_("That card was out of date, so nothing was done. Look at it again."))


class StartOver(Exception):
    """A handler has worked on facts that have changed since, and is to be run again."""


def shows_other_terms(press: Press, game: Game) -> bool:
    card, verb = card_at(press.address), press.control.verb
    return card is not None and card.stamps(game, [verb]).get(verb, "") != press.terms


def check_is_current(press: Press | None, step: int | None, game: Game) -> None:
    """Raise if the game is past the `step` that a handler read, or the card's terms changed."""
    if step not in (None, game.step):
        raise StartOver
    if press and shows_other_terms(press, game):
        raise CardChanged
