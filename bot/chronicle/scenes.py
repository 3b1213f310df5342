"""Sorting what happened in a session into scenes."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from heapq import merge
from itertools import takewhile

from bot.chronicle.stand_ins import is_told
from bot.chronicle.story_items import Aside, AsideKind, Beat, Note, Scene, SceneStart, StoryItem
from rules.model.state import Thread

CLOSING: tuple[AsideKind, ...] = ("top_up", "ended")


@dataclass(slots=True)
class Happening:
    """An item, or a scene that opens, with where and when."""

    what: StoryItem | SceneStart
    thread: Thread | None
    at: datetime
    opening: "Happening | None" = None
    """A scene's opening text, which is placed after its start whenever it was written."""


def scenes_of(happenings: list[Happening]) -> list[Scene]:
    """A session's scenes. Early entrances go first and closing items last, from any thread."""
    before_play = takewhile(lambda h: not isinstance(h.what, Beat | Note), happenings)
    opening, closing = _asides(before_play, ("entered",)), _asides(happenings, CLOSING)
    moved = set(map(id, opening + closing))
    scenes = _by_place([happening for happening in happenings if id(happening.what) not in moved])
    if opening and scenes and not (scenes[0].title or scenes[0].whose):
        scenes[0] = replace(scenes[0], items=[*opening, *scenes[0].items])
    elif opening or (closing and not scenes):
        scenes.insert(0, Scene(None, opening))
    if closing:
        scenes[-1] = replace(scenes[-1], items=[*scenes[-1].items, *closing])
    return scenes


def _asides(happenings: Iterable[Happening], kinds: tuple[AsideKind, ...]) -> list[Aside]:
    return [h.what for h in happenings if isinstance(h.what, Aside) and h.what.kind in kinds]


def _by_place(happenings: list[Happening]) -> list[Scene]:
    """Each thread's story is told by itself, and the scenes come in the order that they began."""
    names = {h.thread.key: h.thread.name for h in happenings if h.thread and h.thread.name.text}
    scenes: list[Scene] = []
    current: dict[str | None, list[StoryItem]] = {}
    placed = (each for h in _with_posts_in_place(happenings) for each in (h, h.opening) if each)
    for happening in _without_empty_scenes(list(placed)):
        thread, what = happening.thread, happening.what
        key = thread.key if thread else None
        start = what if isinstance(what, SceneStart) else SceneStart(None, None)
        if start is what or key not in current:
            place = names.get(thread.key, thread.name) if thread and key not in current else None
            current[key] = []
            scenes.append(Scene(start.title or place, current[key], start.whose))
        if not isinstance(what, SceneStart):
            current[key].append(what)
    return scenes


def _without_empty_scenes(happenings: list[Happening]) -> list[Happening]:
    """A scene is in the story only if something was rolled or written in it, if only its title."""
    kept, has_story = [], set[str | None]()
    for happening in reversed(happenings):
        key, what = happening.thread.key if happening.thread else None, happening.what
        if not isinstance(what, SceneStart):
            kept.append(happening)
            has_story |= {key} if isinstance(what, Beat) or is_told(what.prose) else set()
        elif key in has_story or is_told(what.title):
            kept.append(happening)
            has_story.discard(key)
    return kept[::-1]


def _with_posts_in_place(happenings: list[Happening]) -> list[Happening]:
    """A post goes where it was written. All else keeps the journal's order, whatever the clock."""
    posts = sorted((h for h in happenings if _posted_at(h)), key=lambda h: _posted_at(h) or h.at)
    others = [happening for happening in happenings if not _posted_at(happening)]
    times = [happening.at for happening in others]
    places = sorted(bisect_right(times, post.at) for post in posts)
    in_order = merge(zip(places, posts, strict=True), enumerate(others), key=lambda each: each[0])
    return [happening for _place, happening in in_order]


def _posted_at(happening: Happening) -> datetime | None:
    return happening.what.posted_at if isinstance(happening.what, Note) else None
