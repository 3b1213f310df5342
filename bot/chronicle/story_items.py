"""What a session is made of, once the journal has been retold."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from rules.model.phrases import Phrase
from rules.model.state import PoolMove, Roll, Thread, Turn
from rules.model.text import Name, Narration

AsideKind = Literal[
    "entered",
    "retired",
    "died",
    "faded",
    "claimed",
    "trait",
    "listed",
    "nemesis",
    "word",
    "adjusted",
    "tied_off",
    "top_up",
    "imported",
    "ended",
]


@dataclass(frozen=True, slots=True)
class Beat:
    """A conflict, a final roll or an accepted death, and what came of it."""

    roll: Roll
    narrator: int
    moves: tuple[PoolMove, ...] = ()
    thread: Thread | None = None
    narration: Narration | None = None
    persona: Name | None = None
    from_post: bool = False
    turn: Turn | None = None
    is_withheld: bool = False
    notes: tuple[Narration, ...] = ()

    @property
    def prose(self) -> Narration | None:
        """A Monologue that was cut short is left out until its author rewrites it."""
        return None if self.is_withheld else self.narration


@dataclass(frozen=True, slots=True)
class Note:
    """A line or an ordinary post, which its author added to the chronicle."""

    prose: Narration
    persona: Name | None = None
    posted_at: datetime | None = None
    is_loose: bool = False


@dataclass(frozen=True, slots=True)
class Aside:
    """Anything else that the story remembers, and the Pools that it moved."""

    kind: AsideKind
    phrase: Phrase
    moves: tuple[PoolMove, ...] = ()
    character: int | None = None
    prose: Narration | None = None
    nemesis: int | None = None
    moment: int | None = None

    @property
    def sentence(self) -> str:
        return " ".join(self.phrase.splitlines())


StoryItem = Beat | Note | Aside


@dataclass(frozen=True, slots=True)
class SceneStart:
    title: Name | None
    whose: Name | None


@dataclass(frozen=True, slots=True)
class Scene:
    """A scene. With no `title` or `whose`, it is the channel's play before any was opened."""

    title: Name | None
    items: Sequence[StoryItem]
    whose: Name | None = None


@dataclass(slots=True)
class Session:
    number: int
    first_at: datetime
    last_at: datetime
    ended: bool = False
    scenes: Sequence[Scene] = ()
    title: Name | None = None
    write_ups: Sequence[Narration] = ()
    """Each author's latest write-up unless it is blank, in the order of first writing."""

    @property
    def items(self) -> list[StoryItem]:
        return [item for scene in self.scenes for item in scene.items]

    @property
    def beats(self) -> list[Beat]:
        return [item for item in self.items if isinstance(item, Beat)]
