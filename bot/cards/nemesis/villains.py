"""A server's gallery: the Nemeses of the games that opt in. It is read from those games."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from bot.chronicle.word import Sighting
from rules.actions.nemeses import NEMESIS
from rules.model import limits
from rules.model.lineage import lineage_of, origin_of
from rules.model.names import fold, label, match, title
from rules.model.phrases import N_, _
from rules.model.refusals import NotFound
from rules.model.state import Nemesis
from rules.model.text import Name
from rules.store import Table

_LONGEST_LABEL = 100
_IN_THE_GALLERY = NEMESIS._replace(
    unknown=N_("No Nemesis in this server’s gallery is called “{typed}”.")
)


@dataclass(frozen=True)
class Villain:
    """One Nemesis at every table that lists it. The first sighting is the one that is adopted."""

    lineage: str
    sightings: tuple[Sighting, ...]

    @property
    def nemesis(self) -> Nemesis:
        return self.sightings[0].nemesis

    @property
    def id(self) -> int:
        return self.nemesis.id

    @property
    def name(self) -> Name:
        return self.nemesis.name

    @property
    def label(self) -> str:
        table = self.sightings[0].table
        home = _("for every table") if table.home.is_lobby else table.game.name
        return f"{label(self, self.nemesis.bonus)} · {home}"[:_LONGEST_LABEL].strip()


def villains(tables: Iterable[Table]) -> list[Villain]:
    """Each villain once: as its own table has it, or else at its strongest."""
    found: dict[str, list[Sighting]] = {}
    for table in tables:
        for nemesis in table.game.nemeses:
            found.setdefault(lineage_of(table.id, nemesis), []).append(Sighting(table, nemesis))
    return [
        Villain(
            lineage, tuple(sorted(seen, key=lambda s: (bool(s.nemesis.lineage), -s.nemesis.bonus)))
        )
        for lineage, seen in found.items()
    ]


def choose(gallery: list[Villain], typed: str) -> Villain:
    """Find a villain by an autocomplete choice's value or label, or by its name."""
    key = fold(typed[: 2 * limits.NAME])
    meant = [villain for villain in gallery if key in (villain.lineage, fold(villain.label))]
    if not meant:
        name = fold(title(match(gallery, typed, _IN_THE_GALLERY)))
        meant = [villain for villain in gallery if fold(title(villain)) == name]
    if len(meant) > 1:
        raise NotFound(_("Several tables have a villain of that name. Choose one from the list."))
    return meant[0]


class Branch(NamedTuple):
    """A row of the family tree. `villain` is None for an ancestor that no table lists."""

    name: Name
    depth: int
    villain: Villain | None


def family_tree(gallery: Sequence[Villain]) -> Iterator[Branch]:
    """The gallery's family tree, depth first, across all of its tables."""
    living = {villain.lineage: villain for villain in gallery}
    names: dict[str, Name] = {}
    forebears: dict[str, str] = {}
    for villain in gallery:
        for seen in villain.sightings:
            line = [(lineage_of(seen.table.id, a), a.name) for a in seen.nemesis.ancestors]
            line.append((villain.lineage, villain.name))
            names |= {lineage: name for lineage, name in line if lineage not in names}
            forebears |= {heir: elder for (elder, _name), (heir, _heir) in pairwise(line)}
    heirs: defaultdict[str | None, list[str]] = defaultdict(list)
    for lineage in sorted(names, key=origin_of):
        heirs[forebears.get(lineage)].append(lineage)
    waiting = [(founder, 0) for founder in reversed(heirs[None])]
    while waiting:
        lineage, depth = waiting.pop()
        yield Branch(names[lineage], min(depth, limits.ANCESTORS), living.get(lineage))
        waiting += [(heir, depth + 1) for heir in reversed(heirs[lineage])]
