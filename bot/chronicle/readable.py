"""The story without what has been erased or removed."""

from collections.abc import Iterator
from dataclasses import replace

from bot.chronicle.stand_ins import is_told
from bot.chronicle.story import retell
from bot.chronicle.story_items import Aside, Beat, Note, Scene, Session, StoryItem
from rules.model.events import Entry


def readable_sessions(entries: list[Entry]) -> list[Session]:
    """The sessions without erased texts. `entries` must have been filled by `StandIns`."""
    sessions: list[Session] = []
    for told in (replace(told, scenes=list(_scenes(told))) for told in retell(entries)):
        if sessions and is_only_the_end(told):
            *earlier, last = sessions[-1].scenes or [Scene(None, [])]
            sessions[-1].scenes = [*earlier, replace(last, items=[*last.items, *told.items])]
        elif told.scenes or told.title or told.write_ups:
            sessions.append(told)
    return sessions


def is_only_the_end(session: Session) -> bool:
    """Whether a session holds only the game's end, which then joins the previous session."""
    kinds = [isinstance(item, Aside) and item.kind for item in session.items]
    return kinds == ["ended"] and not (session.title or session.write_ups)


def _scenes(session: Session) -> Iterator[Scene]:
    for scene in session.scenes:
        items = [_without_blank_notes(item) for item in scene.items if _says_something(item)]
        if items or is_told(scene.title):
            yield replace(scene, items=items)


def _says_something(item: StoryItem) -> bool:
    match item:
        case Note() | Aside(kind="tied_off"):
            return is_told(item.prose)
        case Aside(kind="trait"):
            said = item.phrase.values
            traits = [said[key] for key in ("trait", "old", "new") if key in said]
            return not traits or any(map(is_told, traits))
        case _:
            return True


def _without_blank_notes(item: StoryItem) -> StoryItem:
    if isinstance(item, Beat) and item.notes:
        return replace(item, notes=tuple(filter(is_told, item.notes)))
    return item
