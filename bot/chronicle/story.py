"""A journal retold as sessions. Any stretch of a journal will do, such as one session's."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from bot.chronicle.event_sentences import aside_for
from bot.chronicle.scenes import Happening, scenes_of
from bot.chronicle.story_items import Aside, Beat, Note, SceneStart, Session, StoryItem
from rules.model import events
from rules.model.base import NOBODY
from rules.model.events import Entry, Event, standing
from rules.model.state import PoolMove
from rules.model.text import Name, Narration


def retell(entries: list[Entry], *, with_stock_lines: bool = False) -> list[Session]:
    """The sessions in which anything happened, in order, without what was undone."""
    telling = _Telling()
    for entry in standing(entries):
        telling.read(entry, with_stock_lines)
    return telling.sessions()


def _is_a_stock_line(event: Event) -> bool:
    if isinstance(event, events.Narrated):
        return event.narration is not None and event.narration.is_stock
    return isinstance(event, events.Noted) and event.note.is_stock


class _Telling:
    """The story so far. A later event may amend an item, which keeps its place."""

    def __init__(self) -> None:
        self._sessions: dict[int, Session] = {}
        self._happenings: defaultdict[int, list[Happening]] = defaultdict(list)
        self._rolls: dict[int | None, Happening] = {}
        self._notes: dict[str, Happening] = {}
        self._scenes: dict[int | None, Happening] = {}
        self._write_ups: defaultdict[int, dict[str, Narration]] = defaultdict(dict)
        self._nemeses: dict[int, Name] = {}
        self._telling_posts: dict[int, str | None] = {}

    def read(self, entry: Entry, with_stock_lines: bool) -> None:
        if entry.session not in self._sessions:
            self._sessions[entry.session] = Session(entry.session, entry.at, entry.at)
        session = self._sessions[entry.session]
        if entry.events and not session.ended:
            session.last_at = entry.at
        for noted in entry.notes:
            if noted.write_up_of is not None:
                self._write_ups[entry.session][noted.key] = noted.note
        for event, moves in entry.with_moves():
            if aside := aside_for(event, moves, self._nemeses):
                happening = self._add(entry, aside)
                if aside.moment:
                    self._rolls[aside.moment] = happening
            if with_stock_lines or not _is_a_stock_line(event):
                self._read(entry, event, moves)

    def sessions(self) -> list[Session]:
        """The sessions so far. A post used as a narration is not repeated as a note."""
        told = {id(self._notes[key]) for key in self._telling_posts.values() if key in self._notes}
        for number, happenings in self._happenings.items():
            self._sessions[number].scenes = scenes_of([h for h in happenings if id(h) not in told])
        for number, written in self._write_ups.items():
            self._sessions[number].write_ups = [prose for prose in written.values() if prose.text]
        return [s for _n, s in sorted(self._sessions.items()) if s.scenes or s.title or s.write_ups]

    def _add(self, entry: Entry, what: StoryItem | SceneStart) -> Happening:
        happening = Happening(what, entry.thread, entry.at)
        self._happenings[entry.session].append(happening)
        return happening

    def _read(self, entry: Entry, event: Event, moves: tuple[PoolMove, ...]) -> None:
        session = self._sessions[entry.session]
        match event:
            case events.Rolled():
                beat = Beat(event.roll, event.narrator, moves, entry.thread)
                self._rolls[event.roll.id] = self._add(entry, beat)
            case events.Noted() if event.write_up_of is not None or event.epilogue_of is not None:
                pass
            case events.Noted(result=None):
                self._read_note(entry, event)
            case events.Narrated() | events.ResultChanged() | events.Noted():
                if told := self._rolls.get(event.result):
                    told.what = _amended(told.what, event, moves)
                    if isinstance(event, events.Narrated):
                        self._telling_posts[event.result] = event.key
            case events.SceneOpened():
                self._read_scene(entry, event)
            case events.WrittenUp():
                session.title = event.title
            case events.NemesisChanged():
                self._nemeses[event.nemesis] = event.name
            case events.SessionEnded():
                session.ended = True
            case _:
                pass

    def _read_scene(self, entry: Entry, event: events.SceneOpened) -> None:
        start = SceneStart(event.title, event.who.name if event.who else None)
        key = event.scene or None  # An upgraded game's open scene has the id 0, and its event none.
        if event.scene is None or key not in self._scenes:
            self._scenes[key] = self._add(entry, start)
        self._scenes[key].what = start

    def _read_note(self, entry: Entry, event: events.Noted) -> None:
        post = event.post
        note = Note(event.note, post.persona, post.posted_at) if post else Note(event.note)
        scene = self._scenes.get(event.scene or None) if event.scene is not None else None
        if event.key not in self._notes and scene:
            scene.opening = self._notes[event.key] = Happening(note, scene.thread, scene.at)
        elif event.key not in self._notes:
            happening = self._notes[event.key] = self._add(entry, note)
            with suppress(OverflowError):  # An imported journal may hold any time.
                happening.at -= timedelta(seconds=post.age if post else 0)
        self._notes[event.key].what = replace(note, is_loose=event.is_loose)


def _amended(
    beat: StoryItem | SceneStart,
    event: events.Narrated | events.ResultChanged | events.Noted,
    moves: tuple[PoolMove, ...],
) -> StoryItem | SceneStart:
    if isinstance(beat, Aside) and isinstance(event, events.Narrated):
        return replace(beat, prose=event.narration)
    if not isinstance(beat, Beat):
        return beat
    if isinstance(event, events.Noted):
        return replace(beat, notes=(*beat.notes, event.note)) if event.note.text else beat
    if isinstance(event, events.Narrated):
        return replace(
            beat,
            narration=event.narration,
            narrator=event.narration.by if event.narration else beat.narrator,
            persona=event.persona,
            from_post=event.from_post,
            is_withheld=False,
        )
    if event.change in ("passed", "traded"):
        beat = replace(beat, narrator=event.narrator or NOBODY)
    if event.change == "objected" or event.change == "passed" or beat.turn:
        return beat
    is_withheld = event.change == "cut_short" and beat.narration is not None
    return replace(beat, turn=event.change, moves=beat.moves + moves, is_withheld=is_withheld)
