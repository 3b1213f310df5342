"""What a session is made of, once the journal has been retold."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from bot.chronicle.phrases import one_line
from rules.model.phrases import Phrase
from rules.model.state import PoolMove, Roll, Turn
from rules.model.text import Narration

AsideKind = Literal[
    "entered",
    "retired",
    "died",
    "faded",
    "claimed",
    "trait",
    "nemesis",
    "adjusted",
    "top_up",
    "imported",
    "ended",
]


@dataclass(frozen=True, slots=True)
class Scene:
    """A conflict, a final roll or an accepted death, and what came of it."""

    roll: Roll
    moves: tuple[PoolMove, ...] = ()
    narration: Narration | None = None
    turn: Turn | None = None

    @property
    def author(self) -> int | None:
        return self.narration.by if self.narration else None


@dataclass(frozen=True, slots=True)
class Note:
    """A post that its author added to the chronicle."""

    text: Narration

    @property
    def author(self) -> int:
        return self.text.by

    @property
    def sentence(self) -> str:
        return one_line(self.text)


@dataclass(frozen=True, slots=True)
class Aside:
    """Anything else that the story remembers, and the Pools that it moved."""

    kind: AsideKind
    phrase: Phrase
    moves: tuple[PoolMove, ...] = ()

    @property
    def sentence(self) -> str:
        return one_line(self.phrase)


StoryItem = Scene | Note | Aside


@dataclass(frozen=True, slots=True)
class Session:
    number: int
    first_at: datetime
    last_at: datetime
    ended: bool
    items: tuple[StoryItem, ...]

    @property
    def scenes(self) -> list[Scene]:
        return [happening for happening in self.items if isinstance(happening, Scene)]
