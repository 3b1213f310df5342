"""The Nemeses' family tree, laid out as rows, so that it can be split anywhere."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from bot.chronicle.lineage import History
from rules.model.text import Name

DEEPEST = 4
"""A phone has room to indent this often. A longer line starts again at the margin."""


@dataclass(frozen=True, slots=True)
class Branch:
    history: History
    forebear: Name | None
    rails: tuple[bool, ...]
    """For each indent, whether a younger heir is still to come at that depth."""
    heirs_follow: bool


def family_tree(histories: Mapping[int, History]) -> list[Branch]:
    placed: set[int] = set()
    founders = [history for history in histories.values() if history.forebear not in histories]
    # An imported journal may hold a circle of forebears, which no founder leads to.
    return [
        branch
        for founder in (*founders, *histories.values())
        for branch in _family(founder, histories, placed)
    ]


def _family(
    founder: History, histories: Mapping[int, History], placed: set[int]
) -> Iterator[Branch]:
    waiting: list[tuple[History, tuple[bool, ...]]] = [(founder, ())]
    too_deep: list[History] = []
    while waiting or too_deep:
        history, rails = waiting.pop() if waiting else (too_deep.pop(), ())
        if history.id in placed:
            continue
        placed.add(history.id)
        heirs = [histories[heir] for heir in reversed(history.heirs) if heir not in placed]
        fits = len(rails) < DEEPEST
        if fits:
            waiting.extend((heir, (*rails, heir is not heirs[0])) for heir in heirs)
        else:
            too_deep.extend(heirs)
        forebear = None if history.forebear is None else histories.get(history.forebear)
        yield Branch(history, forebear.name if forebear else None, rails, fits and bool(heirs))
