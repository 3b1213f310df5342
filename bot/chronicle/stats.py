"""How the dice have treated each player, and whether the faces are out of the ordinary."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from bot.chronicle.players import Players
from bot.chronicle.stand_ins import PLAYER, is_told, stand_in
from rules.model.base import NOBODY
from rules.model.dice import chance
from rules.model.events import Entry, Rolled, events_in, standing
from rules.model.phrases import _, ngettext
from rules.model.state import Game

FEWEST_DICE = 30
"""The chi-squared test wants five of each face to be expected."""


@dataclass
class PlayerStats:
    """A final roll counts as a roll, surviving it as a win, and one's own stake as gambled."""

    name: str = ""
    rolls_by_size: Counter[int] = field(default_factory=Counter)
    wins: int = 0
    gambled: int = 0
    lent: int = 0

    @property
    def rolls(self) -> int:
        return self.rolls_by_size.total()

    @property
    def expected_wins(self) -> float:
        return float(sum(chance(dice) * rolls for dice, rolls in self.rolls_by_size.items()))


@dataclass(frozen=True, slots=True)
class Stats:
    players: tuple[PlayerStats, ...]
    faces: tuple[int, ...]
    """How many 1s were cast, how many 2s, and so on."""

    @property
    def expected_each(self) -> float:
        return sum(self.faces) / 6


def stats(game: Game, entries: list[Entry]) -> Stats:
    """Statistics for the seated in seat order, then for anyone else who cast or lent a die."""
    players = Players(game, entries)
    records = defaultdict(
        PlayerStats, {players.latest_self(p.id): PlayerStats() for p in game.players}
    )
    faces: Counter[int] = Counter()
    rolls = (event.roll for event in events_in(standing(entries), Rolled))
    for roll in (each for each in rolls if each.facts.is_cast):
        roller = records[players.latest_self(roll.who.player)]
        roller.rolls_by_size[len(roll.faces)] += 1
        roller.wins += roll.facts.is_win
        faces.update(roll.faces)
        for handful in roll.handfuls:
            giver = records[players.latest_self(handful.player)]
            if handful.source == "gamble" or (handful.source == "stake" and giver is roller):
                giver.gambled += len(handful.faces)
            elif handful.source != "trait":
                giver.lent += len(handful.faces)
    formers = count(1)

    def name_of(player: int) -> str:
        name = players.name(player)
        return str(name if is_told(name) else stand_in(PLAYER, next(formers)))

    # Until they claim their seats, the same people are here under two ids.
    named = (
        replace(record, name=name_of(player))
        for player, record in records.items()
        if player != NOBODY and not (game.unclaimed and record == PlayerStats())
    )
    return Stats(tuple(named), tuple(faces[face] for face in range(1, 7)))


def chance_of_straying(faces: Sequence[int]) -> float:
    """How often fair dice fall at least this unevenly: chi-squared, with 5 degrees of freedom."""
    expected = sum(faces) / 6
    x = sum((count - expected) ** 2 for count in faces) / expected
    tail = math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)
    return math.erfc(math.sqrt(x / 2)) + tail


def verdict(faces: Sequence[int]) -> str:
    if (dice := sum(faces)) < FEWEST_DICE:
        return ngettext(
            "With {count} die cast, there are too few to tell whether the faces are unusual: "
            "that takes at least {fewest}.",
            "With {count} dice cast, there are too few to tell whether the faces are unusual: "
            "that takes at least {fewest}.",
            dice,
            fewest=FEWEST_DICE,
        )
    often = chance_of_straying(faces)
    if often >= 0.99:
        return _(
            "Nothing unusual: over {dice:,} dice, fair ones would stray at least this far from "
            "even almost every time, though no count can prove that dice are fair.",
            dice=dice,
        )
    if often >= 0.05:
        return _(
            "Nothing unusual: over {dice:,} dice, fair ones would stray at least this far from "
            "even about {share:.0%} of the time, though no count can prove that dice are fair.",
            dice=dice,
            share=often,
        )
    if often >= 0.001:
        return _(
            "Unusual: over {dice:,} dice, fair ones would stray at least this far from even about "
            "1 time in {times:,.0f}, so it will happen to some tables, and sooner to those that "
            "check often.",
            dice=dice,
            times=round(1 / often, -1 if often > 0.01 else -2),
        )
    return _(
        "Very unusual: over {dice:,} dice, fair ones would stray at least this far from even less "
        "than 1 time in 1,000, which is rare but not impossible.",
        dice=dice,
    )
