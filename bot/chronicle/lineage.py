"""Each Nemesis's past, which needs only the entries that change a Nemesis or undo a step."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rules.model.events import Adjusted, Entry, NemesisChanged, standing
from rules.model.text import Line, Name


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
    appearances: Mapping[int, int] = field(default_factory=dict)
    """How often it was called in each session, in order."""
    defeats: int = 0
    first_bonus: int | None = None
    fell_elsewhere: bool = False

    @property
    def crossed_off(self) -> bool:
        return self.crossed_off_in is not None


def histories(entries: list[Entry]) -> dict[int, History]:
    """Every Nemesis by id, in order of first mention, without what was undone."""
    found: dict[int, History] = {}
    calls: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for entry in standing(entries):
        for event in entry.events:
            if isinstance(event, NemesisChanged):
                found[event.nemesis] = _after(found.get(event.nemesis), event, entry.session)
                if event.change == "called":
                    calls[event.nemesis][entry.session] += 1
            elif isinstance(event, Adjusted) and event.nemesis is not None:
                was = found.get(event.nemesis) or History(event.nemesis, event.name, event.after)
                found[event.nemesis] = replace(was, name=event.name, bonus=event.after)
    heirs: defaultdict[int | None, list[int]] = defaultdict(list)
    for history in found.values():
        heirs[history.forebear].append(history.id)
    return {
        nemesis: replace(
            history, heirs=tuple(heirs[nemesis]), appearances=dict(sorted(calls[nemesis].items()))
        )
        for nemesis, history in found.items()
    }


def _after(was: History | None, event: NemesisChanged, session: int) -> History:
    was = was or History(event.nemesis, event.name, event.bonus)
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
        defeats=was.defeats + (event.change == "defeated"),
    )
