"""The chance to win."""

from functools import lru_cache

from bot.ui.card import Card, lines
from bot.ui.markup import small
from rules.model.dice import chance
from rules.model.phrases import _, n_dice, ngettext

MOST_DICE = 100
_IN_THE_TABLE = (*range(1, 13), 15, 20)


def percent(dice: int) -> str:
    """The chance to win, which is never rounded up to a certainty."""
    figure = _rounded_chance(dice)
    return _("over 99.99%") if figure == "100.00" else f"{figure}%"


@lru_cache(maxsize=128)
def _rounded_chance(dice: int) -> str:
    return f"{float(100 * chance(dice)):.2f}"


def odds_card(dice: int | None) -> Card:
    rule = small(_("Any 1 wins, so the chance with n dice is 1 − (5/6)ⁿ."))
    if dice is not None:
        odds = ngettext(
            "**{count} die**: **{chance}** to win",
            "**{count} dice**: **{chance}** to win",
            dice,
            chance=percent(dice),
        )
        return Card(odds, foot=rule)
    rows = (f"{n_dice(count)}: **{percent(count)}**" for count in _IN_THE_TABLE)
    return Card("### " + _("The chance to win"), (lines(*rows),), rule)
