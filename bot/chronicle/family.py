"""The Nemeses' family tree, laid out as rows, so that it can be split anywhere."""

from collections.abc import Mapping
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
    founders = [history for history in histories.values() if history.forebear not in histories]
    # An imported journal may hold a circle of forebears, which no founder leads to.
    at_the_margin = [*founders, *histories.values()][::-1]
    indented: list[tuple[History, tuple[bool, ...]]] = []
    placed: set[int] = set()
    tree = []
    while indented or at_the_margin:
        history, rails = indented.pop() if indented else (at_the_margin.pop(), ())
        if history.id in placed:
            continue
        placed.add(history.id)
        heirs = [histories[heir] for heir in reversed(history.heirs) if heir not in placed]
        fits = len(rails) < DEEPEST
        if fits:
            indented.extend((heir, (*rails, heir is not heirs[0])) for heir in heirs)
        else:
            at_the_margin.extend(heirs)
        elder = None if history.forebear is None else histories.get(history.forebear)
        tree.append(Branch(history, elder.name if elder else None, rails, fits and bool(heirs)))
    return tree
