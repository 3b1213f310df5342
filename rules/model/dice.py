"""Six-sided dice, and the exact chance that they show a 1."""

import secrets
from collections.abc import Callable, Sequence
from fractions import Fraction

Dice = Callable[[int], Sequence[int]]
"""Given a number of dice, returns that many faces."""


def fair_dice(count: int) -> list[int]:
    """Roll with the operating system's generator."""
    return [secrets.randbelow(6) + 1 for _ in range(count)]


def chance(dice: int) -> Fraction:
    """The chance of at least one 1 among this many dice."""
    return Fraction(6**dice - 5**dice, 6**dice)
