"""Pools over time: a strip for each character, on one clock that ticks when any Pool moves."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from statistics import median

from rules.model.events import CharacterChanged, Entry, PoolChanged
from rules.model.text import Name

WIDTH = 1000
COLUMNS = 32
LABEL_GAP = WIDTH // 8

Point = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Strip:
    """One character's Pool. Times run from 0 to `WIDTH`."""

    name: Name
    points: tuple[Point, ...]
    """Pairs of a time and a Pool."""
    sessions: tuple[Point, ...]
    """Pairs of a time and the session that begins then."""
    ceiling: int
    died: bool

    @property
    def pools(self) -> list[int]:
        return [pool for _, pool in self.points]

    @property
    def path(self) -> str:
        """A stepped SVG path, in which one unit of height is one die."""
        (start, first), *rest = self.points
        steps = "".join(f"H{time}V{self.ceiling - pool}" for time, pool in rest)
        return f"M{start} {self.ceiling - first}{steps}"


@dataclass
class _Life:
    name: Name
    points: list[Point]
    ended: int | None = None
    died: bool = False


def _follow(entries: list[Entry], lives: dict[int, _Life]) -> tuple[int, dict[int, int]]:
    """Add the entries to `lives`. Return the time after them, and when each session began."""
    now, sessions = 0, dict[int, int]()

    def life_of(character: int, name: Name, pool: int) -> _Life:
        life = lives.setdefault(character, _Life(name, [(now, pool)]))
        life.name = name
        return life

    for entry in entries:
        moved = False
        for event in entry.events:
            if isinstance(event, CharacterChanged) and not event.character.draft:
                life = life_of(event.character.id, event.character.name, event.character.pool)
                if event.change in ("died", "retired", "faded"):
                    life.ended, life.died = now + 1, event.change == "died"
            elif isinstance(event, PoolChanged) and event.why != "draft":
                life = life_of(event.move.who.character, event.move.who.name, event.move.before)
                life.points.append((now + 1, event.move.after))
                moved = True
        if moved:
            sessions.setdefault(entry.session, now)
            now += 1
    return now, sessions


def strips(entries: list[Entry], opening: dict[int, tuple[Name, int]]) -> list[Strip]:
    """Chart these entries. `opening` holds the name and Pool of each character already in play."""
    lives = {character: _Life(name, [(0, pool)]) for character, (name, pool) in opening.items()}
    now, sessions = _follow(entries, lives)
    if not now:
        return []
    end = now + 1
    marks = tuple(_spaced(sessions, end))
    peaks = [max(pool for _, pool in life.points) for life in lives.values()]
    # Most strips share a scale, and one great hoard does not flatten the rest.
    usual = median(peaks)
    shared = max(peak for peak in peaks if peak <= 2 * usual)
    return [
        Strip(
            name=life.name,
            points=_thinned(life, end),
            sessions=marks,
            ceiling=5 * math.ceil(max(peak, shared, 1) / 5),
            died=life.died,
        )
        for life, peak in zip(lives.values(), peaks, strict=True)
    ]


def _thinned(life: _Life, end: int) -> tuple[Point, ...]:
    """Keep the lowest, highest and last Pool of each column, so that no extreme is lost."""
    first, *rest = ((time * WIDTH // end, pool) for time, pool in life.points)
    kept = [first]
    for _, grouped in groupby(rest, key=lambda point: point[0] * COLUMNS // WIDTH):
        column = list(grouped)
        pools = [pool for _, pool in column]
        wanted = {pools.index(min(pools)), pools.index(max(pools)), len(pools) - 1}
        kept.extend(column[index] for index in sorted(wanted))
    last_time, last_pool = kept[-1]
    return (*kept, (max(last_time, (life.ended or end) * WIDTH // end), last_pool))


def _spaced(sessions: dict[int, int], end: int) -> Iterator[Point]:
    free_from = 0
    for session, began in sessions.items():
        if free_from <= (time := began * WIDTH // end) <= WIDTH - LABEL_GAP // 2:
            yield time, session
            free_from = time + LABEL_GAP
