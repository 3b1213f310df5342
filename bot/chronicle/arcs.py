"""Each character's arc, and each Nemesis's saga: their own steps through the story."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from bot.chronicle.story_items import Aside, Beat, Session
from bot.ui.markdown import excerpt
from rules.model.text import Name, Narration

_QUOTED = 200

_Step = tuple[int, Beat | Aside, Narration | None]
"""The id of a character or Nemesis, an item about it, and the words to quote."""


@dataclass(frozen=True, slots=True)
class Turning:
    """One step of an arc or saga. Only the first in each session has `session` set."""

    item: Beat | Aside
    words: Narration | None
    session: Session | None


def arcs(sessions: Iterable[Session]) -> dict[int, list[Turning]]:
    return _gathered(sessions, _of_characters)


def sagas(sessions: Iterable[Session]) -> dict[int, list[Turning]]:
    return _gathered(sessions, _of_nemeses)


def _of_characters(session: Session) -> Iterator[_Step]:
    """Bargains, death's door, Traits, Nemeses beaten, and each player's longest own telling."""
    own = [b for b in session.beats if b.prose and b.prose.by == b.roll.who.player]
    own.sort(key=lambda beat: len(beat.prose.text) if beat.prose else 0)
    quoted = {beat.roll.who.character: beat for beat in own if not beat.roll.facts.is_final}
    named = {beat.roll.who.name: beat.roll.who.character for beat in session.beats}
    for item in session.items:
        if isinstance(item, Beat):
            roll, owner = item.roll, item.roll.who.character
            if roll.facts.is_final:
                yield owner, item, item.prose
            elif item.prose and quoted.get(owner) is item:
                beginning = excerpt(item.prose, _QUOTED)
                yield owner, item, item.prose.but(text=beginning) if beginning else None
            elif roll.bargains or item.turn == "deadly":
                yield owner, item, None
        elif isinstance(item, Aside) and item.kind not in ("entered", "claimed"):
            victor = item.phrase.values.get("victor")
            if whose := named.get(victor) if isinstance(victor, Name) else item.character:
                yield whose, item, None


def _of_nemeses(session: Session) -> Iterator[_Step]:
    asides = [item for item in session.items if isinstance(item, Aside)]
    # Two that share a moment share its telling, which the session gives only once.
    told = {aside.moment: aside.prose for aside in asides if aside.moment}
    return ((a.nemesis, a, told.get(a.moment or 0)) for a in asides if a.nemesis is not None)


def _gathered(
    sessions: Iterable[Session], steps: Callable[[Session], Iterator[_Step]]
) -> dict[int, list[Turning]]:
    found: defaultdict[int, list[Turning]] = defaultdict(list)
    for session in sessions:
        seen: set[int] = set()
        for owner, item, words in steps(session):
            found[owner].append(Turning(item, words, None if owner in seen else session))
            seen.add(owner)
    return found
