"""Each character's own story, from their entrance to where they stand."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from bot.chronicle.story_items import Aside, Beat, Session


@dataclass(frozen=True, slots=True)
class Turning:
    """One step of an arc. The first of each session carries that session."""

    item: Beat | Aside
    session: Session | None


def arcs(sessions: Iterable[Session]) -> dict[int, list[Turning]]:
    found: defaultdict[int, list[Turning]] = defaultdict(list)
    for session in sessions:
        seen: set[int] = set()
        for item in session.items:
            if isinstance(item, Beat | Aside) and (character := _concerns(item)) is not None:
                found[character].append(Turning(item, None if character in seen else session))
                seen.add(character)
    return found


def _concerns(item: Beat | Aside) -> int | None:
    return item.roll.who.character if isinstance(item, Beat) else item.character
