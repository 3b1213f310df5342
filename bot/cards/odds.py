"""The chance to win."""

from functools import lru_cache

from bot.ui.card import Card, lines
from bot.ui.markup import small
from rules.model.dice import chance
from rules.model.phrases import Language, _, figure, labelled, n_dice, ngettext, spoken

MOST_DICE = 100
_IN_THE_TABLE = (*range(1, 13), 15, 20)


def percent(dice: int, decimals: int = 0) -> str:
    """The chance to win, which is never rounded up to a certainty."""
    return _percent(spoken.get(), dice, decimals)


@lru_cache(maxsize=512)
def _percent(_language: Language, dice: int, decimals: int) -> str:
    spec, share = f".{decimals}%", float(round(chance(dice), decimals + 2))
    if share == 1:
        return _("over {chance}", chance=figure(1 - 10 ** -(decimals + 2), spec))
    return figure(share, spec)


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
    rows = (labelled(n_dice(count), f"**{percent(count, 2)}**") for count in _IN_THE_TABLE)
    return Card("### " + _("The chance to win"), (lines(*rows),), rule)
