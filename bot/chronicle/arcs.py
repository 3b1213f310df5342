"""Each character's arc, and each Nemesis's saga: their own steps through the story."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from bot.chronicle.story_items import Aside, Beat, Session


@dataclass(frozen=True, slots=True)
class Turning:
    """One step. The first of each session carries that session."""

    item: Beat | Aside
    session: Session | None


def arcs(sessions: Iterable[Session]) -> dict[int, list[Turning]]:
    return _gathered(
        sessions, lambda i: i.roll.who.character if isinstance(i, Beat) else i.character
    )


def sagas(sessions: Iterable[Session]) -> dict[int, list[Turning]]:
    return _gathered(sessions, lambda item: item.nemesis if isinstance(item, Aside) else None)


def _gathered(
    sessions: Iterable[Session], whose: Callable[[Beat | Aside], int | None]
) -> dict[int, list[Turning]]:
    found: defaultdict[int, list[Turning]] = defaultdict(list)
    for session in sessions:
        items = [item for item in session.items if isinstance(item, Beat | Aside)]
        # Two that share a moment share its telling, which the session gives only once.
        told = {
            item.moment: item.prose for item in items if isinstance(item, Aside) and item.moment
        }
        seen: set[int] = set()
        for item in items:
            if (owner := whose(item)) is not None:
                if isinstance(item, Aside) and item.moment:
                    item = replace(item, prose=told[item.moment])
                found[owner].append(Turning(item, None if owner in seen else session))
                seen.add(owner)
    return found
