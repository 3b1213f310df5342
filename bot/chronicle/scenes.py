"""Sorting what happened in a session into scenes."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import datetime
from heapq import merge

from bot.chronicle.story_items import Note, Scene, StoryItem
from rules.model.state import Thread
from rules.model.text import Name


@dataclass(slots=True)
class Happening:
    """An item, or the title of a scene that opens, with where and when."""

    what: StoryItem | Name
    thread: Thread | None
    at: datetime


def scenes_of(happenings: list[Happening]) -> list[Scene]:
    """Each thread's story is told by itself, and the scenes come in the order that they began."""
    names = {h.thread.key: h.thread.name for h in happenings if h.thread and h.thread.name.text}
    scenes: list[Scene] = []
    current: dict[str | None, list[StoryItem]] = {}
    for happening in _with_posts_in_place(happenings):
        thread, what = happening.thread, happening.what
        key = thread.key if thread else None
        if isinstance(what, Name) or key not in current:
            place = names.get(thread.key, thread.name) if thread else None
            current[key] = []
            scenes.append(Scene(what if isinstance(what, Name) else place, current[key]))
        if not isinstance(what, Name):
            current[key].append(what)
    return scenes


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
