"""The chance to win, and that of each other outcome."""

from fractions import Fraction

from bot.ui.card import Card, lines
from bot.ui.markup import small
from rules.model.dice import chance, chances
from rules.model.outcomes import OUTCOMES, OutcomeName
from rules.model.phrases import _, cached_by_language, figure, labelled, n_dice, ngettext
from rules.model.rulesets import RULE_SETS, RuleSet
from rules.model.state import Game

MOST_DICE = 100
_IN_THE_TABLE = (*range(1, 13), 15, 20)


@cached_by_language
def percent(dice: int, decimals: int = 0) -> str:
    """The chance to win."""
    return _as_percent(chance(dice), decimals)


def _as_percent(exact: Fraction, decimals: int) -> str:
    """Never rounded to a certainty or an impossibility."""
    spec, share, least = f".{decimals}%", round(exact, decimals + 2), 10 ** -(decimals + 2)
    if exact < share == 1:
        return _("over {chance}", chance=figure(1 - least, spec))
    if exact > share == 0:
        return _("under {chance}", chance=figure(least, spec))
    return figure(float(share), spec)


def other_chances(ruleset: RuleSet, dice: int, decimals: int = 0) -> str:
    """The chances besides victory, where there is more than one."""
    if not ruleset.has_guided_events:
        return ""
    return " · ".join(
        f"{_(OUTCOMES[outcome].label)} {_as_percent(share, decimals)}"
        for outcome, share in chances(ruleset, dice).items()
        if outcome != "victory"
    )


def odds_card(game: Game | None, dice: int | None) -> Card:
    ruleset = game.ruleset if game else RULE_SETS["poolaris"]
    rule = small(
        _("Any 1 wins. With no 1, any 6 is a defeat. Anything else is a Guided Event.")
        if ruleset.has_guided_events
        else _("Any 1 wins, so the chance with n dice is 1 − (5/6)ⁿ.")
    )
    if dice is not None:
        odds = ngettext(
            "**{count} die**: **{chance}** to win",
            "**{count} dice**: **{chance}** to win",
            dice,
            chance=percent(dice, 2),
        )
        return Card(lines(odds, other_chances(ruleset, dice, 2)), foot=rule)
    columns = list(chances(ruleset, 1)) if ruleset.has_guided_events else []
    legend = " · ".join(_(OUTCOMES[outcome].label) for outcome in columns)
    rows = (_row(ruleset, count, columns[1:]) for count in _IN_THE_TABLE)
    return Card("### " + _("The chance to win"), (lines(small(legend), *rows),), rule)


def _row(ruleset: RuleSet, dice: int, others: list[OutcomeName]) -> str:
    decimals = 1 if others else 2  # Or three columns would wrap on a phone.
    shares = (_as_percent(chances(ruleset, dice)[outcome], decimals) for outcome in others)
    return labelled(n_dice(dice), " · ".join([f"**{percent(dice, decimals)}**", *shares]))
