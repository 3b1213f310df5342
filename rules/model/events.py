"""What can happen in a game. These models are the journal's stored format.

An event carries the names that it needs, so that one session can be retold without the others.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal, TypeVar, get_args

from pydantic import AwareDatetime, Field

from rules.model.base import NOBODY, Count, Frozen, Id, is_unset
from rules.model.state import (
    Character,
    Choice,
    Foe,
    Key,
    Moment,
    MomentName,
    NemesisBonus,
    PoolMove,
    Roll,
    Settings,
    Tally,
    Thread,
    Trait,
    Who,
)
from rules.model.text import Line, Name, Narration, Remark

Why = Literal[
    "draft", "trait", "roll", "trade", "stake", "nemesis", "pledge", "top_up", "adjust", "undo"
]
SeatChange = Literal["joined", "left", "removed", "away", "back", "hosts", "claimed"]
NemesisChange = Literal[
    "added",
    "adopted",
    "inherited",
    "edited",
    "shared",
    "dropped",
    "called",
    "defeated",
    "escaped",
    "pledged",
    "called_off",
    "crossed_off",
    "fell_elsewhere",
    "lives_on",
    "grown",
]


class ConflictEvent(Frozen):
    """Table talk, such as a vote: an event that is no part of the story."""


class PoolChanged(Frozen):
    kind: Literal["pool_changed"] = "pool_changed"
    move: PoolMove
    why: Why
    cause: Count | None = Field(
        default=None,
        exclude_if=lambda cause: cause is None,
        description="The index in its entry of the event that moved the dice. Format 1 has none.",
    )


class GameChanged(Frozen):
    kind: Literal["game_changed"] = "game_changed"
    change: Literal["started", "imported", "ended", "moved"]


class SettingsChanged(Frozen):
    kind: Literal["settings_changed"] = "settings_changed"
    before: Settings
    after: Settings
    renamed: Name | None = None


class SeatChanged(Frozen):
    kind: Literal["seat_changed"] = "seat_changed"
    change: SeatChange
    player: Id
    name: Name


class CharacterChanged(Frozen):
    """A character changed. It holds the whole sheet, since the snapshot forgets the departed."""

    kind: Literal["character_changed"] = "character_changed"
    change: Literal["drafted", "entered", "edited", "retired", "died", "faded"]
    player: Id
    character: Character


class Claimed(Frozen):
    """A player took up an imported character."""

    kind: Literal["claimed"] = "claimed"
    who: Who


class DraftChanged(Frozen):
    kind: Literal["draft_changed"] = "draft_changed"
    who: Who


class Heard(Frozen):
    """A draft's Story is told, a listener hands in a list, or the lists are revealed."""

    kind: Literal["heard"] = "heard"
    change: Literal["began", "listed", "revealed"]
    who: Who


class TraitChanged(Frozen):
    """A Trait changed in play. It has no `before` if added, and no `after` if removed."""

    kind: Literal["trait_changed"] = "trait_changed"
    who: Who
    before: Trait | None
    after: Trait | None
    why: Line | None = Field(default=None, exclude_if=is_unset)


class ConflictChanged(ConflictEvent):
    kind: Literal["conflict_changed"] = "conflict_changed"
    change: Literal["declared", "revised", "offered", "bargained", "gambled", "given", "withdrawn"]
    conflict: Id


class Voted(ConflictEvent):
    kind: Literal["voted"] = "voted"
    conflict: Id
    choice: Choice


class Reminded(ConflictEvent):
    """Players are asked to act on what has this id."""

    kind: Literal["called"] = "called"
    reason: Literal["nudge", "reminder", "ready", "vetoed", "stalled", "untold"]
    subject: Id
    players: tuple[Id, ...]


class Rolled(Frozen):
    kind: Literal["rolled"] = "rolled"
    roll: Roll
    narrator: Id


class Narrated(Frozen):
    """A result or a moment was narrated. A later one replaces this, and none removes it."""

    kind: Literal["narrated"] = "narrated"
    result: Id
    narration: Narration | None
    persona: Name | None = Field(default=None, exclude_if=is_unset)
    from_post: bool = Field(default=False, exclude_if=is_unset)
    is_told_late: bool = Field(default=False, exclude_if=is_unset)
    of_nemesis: bool = Field(default=False, exclude_if=is_unset)
    key: Key | None = Field(default=None, exclude_if=is_unset, description="The post's key.")


class ResultChanged(Frozen):
    kind: Literal["result_changed"] = "result_changed"
    change: Literal["objected", "traded", "cut_short", "deadly", "passed"]
    result: Id
    who: Who
    narrator: Id | None = Field(default=None, exclude_if=is_unset, description="If a new one.")


class Post(Frozen):
    """Where a note came from, if it was first an ordinary message."""

    posted_at: AwareDatetime
    age: Count = Field(description="In seconds, when it was added. The two clocks may differ.")
    persona: Name | None = None


class Noted(Frozen):
    """Words for the chronicle. A later note with the same key replaces this one."""

    kind: Literal["noted"] = "noted"
    key: Key
    result: Id | None = Field(default=None, exclude_if=is_unset)
    note: Narration
    post: Post | None = Field(default=None, exclude_if=is_unset)
    is_loose: bool = Field(default=False, exclude_if=is_unset)

    @property
    def scene(self) -> int | None:
        """The scene that it is the opening of."""
        return _number_after("scene-", self.key)

    @property
    def epilogue_of(self) -> int | None:
        """The character that it is the epilogue of."""
        return _number_after("epilogue-", self.key)

    @property
    def write_up_of(self) -> int | None:
        """The session that it is one player's write-up of."""
        return _number_after("up-", self.key.rpartition("-")[0])


def write_up_key(session: int, author: int) -> str:
    return f"up-{session}-{author}"


def epilogue_key(character: int) -> str:
    return f"epilogue-{character}"


def _number_after(prefix: str, key: str) -> int | None:
    number = key.removeprefix(prefix)
    return int(number) if number != key and number.isdecimal() and not number[10:] else None


class SceneOpened(Frozen):
    """A scene opened. A later event with the same `scene` changes its title or character."""

    kind: Literal["scene_opened"] = "scene_opened"
    title: Name | None
    scene: Id | None = Field(default=None, exclude_if=is_unset)
    who: Who | None = Field(default=None, exclude_if=is_unset)


class SceneChanged(ConflictEvent):
    kind: Literal["scene_changed"] = "scene_changed"
    change: Literal["dealt", "passed"]
    scene: Id


class WrittenUp(Frozen):
    """A session's title. Before format 3 it held a summary too, which is its author's write-up."""

    kind: Literal["written_up"] = "written_up"
    title: Name | None
    summary: Narration | None


class TiedOff(Frozen):
    """A loose end is over: a note with this key, or a bargain, as `<roll>-<index>`."""

    kind: Literal["tied_off"] = "tied_off"
    key: Key
    text: Narration


class DoorChanged(Frozen):
    kind: Literal["door_changed"] = "door_changed"
    change: Literal["opened", "reopened", "staked"]
    door: Id
    who: Who


class NemesisChanged(Frozen):
    """Something happened to a Nemesis, which is given as it stands afterwards."""

    kind: Literal["nemesis_changed"] = "nemesis_changed"
    change: NemesisChange
    nemesis: Id
    moment: Id | None = Field(default=None, exclude_if=is_unset, description="If it can be told.")
    name: Name
    bonus: NemesisBonus
    about: Line | None = None
    forebear: Id | None = None
    ally: Name | None = Field(default=None, exclude_if=is_unset, description="It teams up with.")
    victor: Name | None = Field(default=None, exclude_if=is_unset)


class WordCame(Frozen):
    """Another table dealt with a villain that this one shares. Only formats 2 and 3 wrote it."""

    kind: Literal["word_came"] = "word_came"
    change: Literal["defeated", "crossed_off", "undone"]
    nemesis: Id
    name: Name
    table: Name


class RollRequestChanged(ConflictEvent):
    kind: Literal["summoned"] = "summoned"
    change: Literal["called_on", "dismissed"]
    summons: Id


class BroughtChanged(Frozen):
    """A character from paper was brought or declined. Approval is a `CharacterChanged`."""

    kind: Literal["papers_changed"] = "papers_changed"
    change: Literal["brought", "declined"]
    papers: Id


class RollCalled(Frozen):
    kind: Literal["roll_called"] = "roll_called"
    change: Literal["opened", "begun"]
    roll_call: Id


class Adjusted(Frozen):
    """A Pool was corrected, or a Bonus if `nemesis` is set. `name` is its owner's."""

    kind: Literal["adjusted"] = "adjusted"
    name: Name
    nemesis: Id | None = None
    before: Count
    after: Count
    reason: Remark


class SessionEnded(Frozen):
    kind: Literal["session_ended"] = "session_ended"
    session: Count
    tally: Tally
    at_the_door: tuple[Who, ...] = Field(
        default=(), exclude_if=is_unset, description="Those whom it keeps from a top-up."
    )


class Undone(Frozen):
    kind: Literal["undone"] = "undone"
    step: Count


Event = Annotated[
    PoolChanged
    | GameChanged
    | SettingsChanged
    | SeatChanged
    | CharacterChanged
    | Claimed
    | DraftChanged
    | Heard
    | TraitChanged
    | ConflictChanged
    | Voted
    | Reminded
    | Rolled
    | Narrated
    | ResultChanged
    | Noted
    | SceneOpened
    | SceneChanged
    | WrittenUp
    | TiedOff
    | DoorChanged
    | NemesisChanged
    | WordCame
    | RollRequestChanged
    | BroughtChanged
    | RollCalled
    | Adjusted
    | SessionEnded
    | Undone,
    Field(discriminator="kind"),
]
SomeEvent = TypeVar("SomeEvent", bound=Event)


class Entry(Frozen):
    """One step of a game. One that ends, tells or writes up a session belongs to that session."""

    step: Count
    session: Count
    at: AwareDatetime
    by: Id
    events: tuple[Event, ...] = Field(max_length=500)
    thread: Thread | None = Field(default=None, exclude_if=is_unset)

    @property
    def notes(self) -> list[Noted]:
        """The entry's notes. A summary in an old format counts as its author's write-up."""
        notes = [event for event in self.events if isinstance(event, Noted)]
        summaries = (
            event.summary or Narration(text="", by=self.by)
            for event in self.events
            if isinstance(event, WrittenUp)
        )
        return notes or [
            Noted(key=write_up_key(self.session, s.by), note=s, post=Post(posted_at=self.at, age=0))
            for s in summaries
        ]

    def with_moves(self) -> list[tuple[Event, tuple[PoolMove, ...]]]:
        """Each event, with the dice that it moved."""
        moves: dict[int | None, tuple[PoolMove, ...]] = {}
        for event in self.events:
            if isinstance(event, PoolChanged):
                moves[event.cause] = (*moves.get(event.cause, ()), event.move)
        return [(event, moves.get(index, ())) for index, event in enumerate(self.events)]


def is_story(events: Iterable[Event]) -> bool:
    """Whether a step is more than table talk, such as a vote."""
    return not all(isinstance(event, ConflictEvent) for event in events)


def events_in(entries: Iterable[Entry], kind: type[SomeEvent]) -> Iterator[SomeEvent]:
    return (event for entry in entries for event in entry.events if isinstance(event, kind))


def moment_in(events: Sequence[Event], session: int, thread: Thread | None) -> Moment | None:
    """What there is to tell about a step's Nemeses."""
    changes = [event for event in events if isinstance(event, NemesisChanged) and event.moment]
    if not changes or (last := changes[-1]).change not in get_args(MomentName):
        return None
    return Moment.model_validate(
        {
            "number": last.moment,
            "change": last.change,
            "foes": [Foe(id=each.nemesis, name=each.name, bonus=each.bonus) for each in changes],
            "moves": [event.move for event in events if isinstance(event, PoolChanged)],
            "ally": last.ally,
            "victor": last.victor,
            "session": session,
            "thread": thread,
            "place": 0,
            "narrator": NOBODY,
        }
    )


def standing(entries: list[Entry]) -> list[Entry]:
    """The journal as the story went: without the steps undone, or their undoing."""
    void = {
        step
        for entry in entries
        for event in entry.events
        if isinstance(event, Undone)
        for step in (event.step, entry.step)
    }
    return [entry for entry in entries if entry.step not in void]
