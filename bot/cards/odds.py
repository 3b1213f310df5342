"""The chance to win."""

from functools import lru_cache

from bot.ui.card import Card, lines
from bot.ui.markup import small
from rules.model.dice import chance
from rules.model.phrases import _, n_dice, ngettext

MOST_DICE = 100
_IN_THE_TABLE = (*range(1, 13), 15, 20)


def percent(dice: int, decimals: int = 0) -> str:
    """The chance to win, which is never rounded up to a certainty."""
    if (figure := _rounded_chance(dice, decimals)) == 100:
        return _("over {figure}%", figure=f"{100 - 10**-decimals:.{decimals}f}")
    return f"{figure:.{decimals}f}%"


@lru_cache(maxsize=128)
def _rounded_chance(dice: int, decimals: int) -> float:
    return float(round(100 * chance(dice), decimals))


def odds_card(dice: int | None) -> Card:
    rule = small(_("Any 1 wins, so the chance with n dice is 1 − (5/6)ⁿ."))
    if dice is not None:
        odds = ngettext(
            "**{count} die**: **{chance}** to win",
            "**{count} dice**: **{chance}** to win",
            dice,
            chance=percent(dice, 2),
        )
        return Card(odds, foot=rule)
    rows = (f"{n_dice(count)}: **{percent(count, 2)}**" for count in _IN_THE_TABLE)
    return Card("### " + _("The chance to win"), (lines(*rows),), rule)
