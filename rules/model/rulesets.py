"""The four rule sets, as data. Nothing else knows them by name."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Literal

from rules.model.outcomes import OutcomeName
from rules.model.phrases import N_

RuleSetName = Literal["poolaris", "pool", "anti-pool", "questing-beast"]

TOP_UP = 9
GUIDED_EVENT_GAINS = 1
ADVISED_POOL = 3
ADVISED_PLAYERS = 3
WORDS_EACH_SESSION = 15
WORDS_SAVED = 30


@dataclass(frozen=True)
class RuleSet:
    title: str
    has_gm: bool
    has_nemeses: bool
    starting_pool: int
    story_words: int | None
    starting_traits: range | None
    price: Callable[[int], int]
    price_rule: str
    may_lower: bool
    winner_keeps_gamble: bool
    loser_keeps_gamble: bool
    loser_gains: int
    winner_may_take_a_die: bool
    with_a_six: OutcomeName = "failure"
    """The outcome of a conflict that shows no 1, but a 6."""
    with_neither: OutcomeName = "failure"

    @property
    def has_guided_events(self) -> bool:
        return self.with_neither == "guided"

    def outcome_of(self, faces: Collection[int]) -> OutcomeName:
        if 1 in faces:
            return "victory"
        return self.with_a_six if 6 in faces else self.with_neither

    def pool_change(self, outcome: OutcomeName, gamble: int) -> int:
        if outcome == "victory":
            return 0 if self.winner_keeps_gamble else -gamble
        if outcome == "guided":
            return GUIDED_EVENT_GAINS
        return self.loser_gains - (0 if self.loser_keeps_gamble else gamble)


_POOLARIS = RuleSet(
    title="Poolaris",
    has_gm=False,
    has_nemeses=True,
    starting_pool=20,
    story_words=None,
    starting_traits=range(3, 5),
    price=lambda bonus: 2 * bonus,
    price_rule=N_("Each +1 of Bonus costs 2 dice."),
    may_lower=True,
    winner_keeps_gamble=False,
    loser_keeps_gamble=True,
    loser_gains=1,
    winner_may_take_a_die=False,
)
_THE_POOL = RuleSet(
    title="The Pool",
    has_gm=True,
    has_nemeses=False,
    starting_pool=15,
    story_words=50,
    starting_traits=None,
    price=lambda bonus: bonus**2,
    price_rule=N_("+1 costs 1 die, +2 costs 4, +3 costs 9."),
    may_lower=False,
    winner_keeps_gamble=True,
    loser_keeps_gamble=False,
    loser_gains=0,
    winner_may_take_a_die=True,
)
_ANTI_POOL = replace(
    _THE_POOL,
    title="Anti-Pool",
    winner_keeps_gamble=False,
    loser_keeps_gamble=True,
    loser_gains=1,
    winner_may_take_a_die=False,
)
_THE_QUESTING_BEAST = replace(
    _THE_POOL,
    title="The Questing Beast",
    price=_POOLARIS.price,
    price_rule=_POOLARIS.price_rule,
    winner_may_take_a_die=False,
    with_a_six="defeat",
    with_neither="guided",
)

RULE_SETS: dict[RuleSetName, RuleSet] = {
    "poolaris": _POOLARIS,
    "pool": _THE_POOL,
    "anti-pool": _ANTI_POOL,
    "questing-beast": _THE_QUESTING_BEAST,
}
