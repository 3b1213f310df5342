"""The chance to win."""

from bot.ui.card import Card, lines
from bot.ui.markup import percent, small
from rules.model.words import n_dice

MOST_DICE = 100
_IN_THE_TABLE = (*range(1, 13), 15, 20)


def odds_card(dice: int | None) -> Card:
    rule = small("Any 1 wins, so the chance with n dice is 1 − (5/6)ⁿ.")
    if dice is not None:
        return Card(f"**{n_dice(dice)}**: **{percent(dice)}** to win", foot=rule)
    rows = (f"{n_dice(count)}: **{percent(count)}**" for count in _IN_THE_TABLE)
    return Card("### The chance to win", (lines(*rows),), rule)
