"""Each Nemesis's past, which needs only the entries that change a Nemesis or undo a step."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules.model.events import Adjusted, Entry, NemesisChanged, standing
from rules.model.text import Line, Name


class Record(NamedTuple):
    """How often a Nemesis was called and defeated, and the sessions of its first and last call."""

    calls: int = 0
    defeats: int = 0
    first: int | None = None
    last: int | None = None


@dataclass(frozen=True, slots=True)
class History:
    """A Nemesis as last seen. In an imported journal, its `forebear` may have no history."""

    id: int
    name: Name
    bonus: int
    about: Line | None = None
    crossed_off_in: int | None = None
    forebear: int | None = None
    heirs: tuple[int, ...] = ()
    record: Record = field(default_factory=Record)
    first_bonus: int | None = None
    fell_elsewhere: bool = False

    @property
    def crossed_off(self) -> bool:
        return self.crossed_off_in is not None


def histories(entries: list[Entry]) -> dict[int, History]:
    """Every Nemesis by id, in order of first mention, without what was undone."""
    found: dict[int, History] = {}
    for entry in standing(entries):
        for event in entry.events:
            if isinstance(event, NemesisChanged):
                found[event.nemesis] = _after(found.get(event.nemesis), event, entry.session)
            elif isinstance(event, Adjusted) and event.nemesis is not None:
                was = found.get(event.nemesis) or History(event.nemesis, event.name, event.after)
                found[event.nemesis] = replace(was, name=event.name, bonus=event.after)
    heirs: defaultdict[int | None, list[int]] = defaultdict(list)
    for history in found.values():
        heirs[history.forebear].append(history.id)
    return {each.id: replace(each, heirs=tuple(heirs[each.id])) for each in found.values()}


def _after(was: History | None, event: NemesisChanged, session: int) -> History:
    was = was or History(event.nemesis, event.name, event.bonus)
    calls, defeats, first, last = was.record
    if event.change == "called":
        calls, first, last = calls + 1, first or session, session
    return replace(
        was,
        name=event.name,
        bonus=event.bonus,
        # The other changes leave the line out, which does not mean that it is gone.
        about=event.about if event.change in ("added", "adopted", "edited") else was.about,
        crossed_off_in=session
        if event.change in ("crossed_off", "fell_elsewhere")
        else was.crossed_off_in,
        fell_elsewhere=event.change == "fell_elsewhere",
        forebear=event.forebear,
        first_bonus=was.first_bonus or event.bonus,
        record=Record(calls, defeats + (event.change == "defeated"), first, last),
    )
