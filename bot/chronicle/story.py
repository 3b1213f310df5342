"""A journal retold as sessions. Any stretch of a journal will do, such as one session's."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from bot.chronicle.event_sentences import aside_for
from bot.chronicle.story_items import Aside, Note, Scene, Session, StoryItem
from rules.model.events import (
    Entry,
    Event,
    Narrated,
    NemesisChanged,
    Noted,
    ResultChanged,
    Rolled,
    SessionEnded,
    standing,
)
from rules.model.state import PoolMove
from rules.model.text import Name


def retell(entries: list[Entry]) -> list[Session]:
    """The sessions in which anything happened, in order, without what was undone."""
    telling = _Telling()
    for entry in standing(entries):
        telling.read(entry)
    return telling.sessions()


@dataclass
class _Sitting:
    first_at: datetime
    last_at: datetime
    ended: bool = False
    places: list[int] = field(default_factory=list)


class _Telling:
    """The story so far. A later event may amend an item, which keeps its place."""

    def __init__(self) -> None:
        self._sittings: dict[int, _Sitting] = {}
        self._scenes: dict[int, Scene] = {}
        self._others: dict[int, Note | Aside] = {}
        self._place_of_roll: dict[int, int] = {}
        self._place_of_note: dict[str, int] = {}
        self._nemeses: dict[int, Name] = {}

    def read(self, entry: Entry) -> None:
        if entry.session not in self._sittings:
            self._sittings[entry.session] = _Sitting(entry.at, entry.at)
        sitting = self._sittings[entry.session]
        for event, moves in entry.with_moves():
            if isinstance(event, Rolled | Narrated | ResultChanged):
                self._read_roll(sitting, event, moves)
            else:
                self._read_other(sitting, event, moves)
        if entry.events:
            sitting.last_at = entry.at

    def sessions(self) -> list[Session]:
        told: dict[int, StoryItem] = {**self._scenes, **self._others}
        return [
            Session(
                number,
                sitting.first_at,
                sitting.last_at,
                sitting.ended,
                tuple(told[place] for place in sitting.places),
            )
            for number, sitting in sorted(self._sittings.items())
            if sitting.places
        ]

    def _new_place(self, sitting: _Sitting) -> int:
        sitting.places.append(len(self._scenes) + len(self._others))
        return sitting.places[-1]

    def _read_roll(
        self,
        sitting: _Sitting,
        event: Rolled | Narrated | ResultChanged,
        moves: tuple[PoolMove, ...],
    ) -> None:
        if isinstance(event, Rolled):
            place = self._place_of_roll[event.roll.id] = self._new_place(sitting)
            self._scenes[place] = Scene(event.roll, moves)
        elif event.result in self._place_of_roll:
            place = self._place_of_roll[event.result]
            scene = self._scenes[place]
            if isinstance(event, Narrated):
                self._scenes[place] = replace(scene, narration=event.narration)
            elif event.change != "objected" and scene.turn is None:
                self._scenes[place] = replace(scene, turn=event.change, moves=scene.moves + moves)

    def _read_other(self, sitting: _Sitting, event: Event, moves: tuple[PoolMove, ...]) -> None:
        if aside := aside_for(event, moves, self._nemeses):
            place = self._new_place(sitting)
            self._others[place] = aside
        match event:
            case Noted():
                if event.key not in self._place_of_note:
                    self._place_of_note[event.key] = self._new_place(sitting)
                self._others[self._place_of_note[event.key]] = Note(event.note)
            case NemesisChanged():
                self._nemeses[event.nemesis] = event.name
            case SessionEnded():
                sitting.ended = True
