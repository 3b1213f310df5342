"""Six-sided dice, and the exact chance of each outcome."""

import secrets
from collections.abc import Callable, Sequence
from fractions import Fraction

from rules.model.outcomes import OutcomeName
from rules.model.rulesets import RuleSet

Dice = Callable[[int], Sequence[int]]
"""Given a number of dice, returns that many faces."""


def fair_dice(count: int) -> list[int]:
    """Roll with the operating system's generator."""
    return [secrets.randbelow(6) + 1 for _ in range(count)]


def chance(dice: int) -> Fraction:
    """The chance of at least one 1 among this many dice."""
    return Fraction(6**dice - 5**dice, 6**dice)


def chances(ruleset: RuleSet, dice: int) -> dict[OutcomeName, Fraction]:
    """The chance of each outcome that a conflict can have, victory first."""
    victory, neither = chance(dice), Fraction(4, 6) ** dice
    shares: dict[OutcomeName, Fraction] = {
        "victory": victory,
        ruleset.with_a_six: 1 - victory - neither,
    }
    shares[ruleset.with_neither] = shares.get(ruleset.with_neither, 0) + neither
    return shares
