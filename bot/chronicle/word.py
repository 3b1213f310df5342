"""Word of a shared villain, as one table reads it from the others."""

from typing import NamedTuple

from rules.model import limits
from rules.model.state import Nemesis
from rules.model.text import Name, Narration
from rules.store import Table


class Sighting(NamedTuple):
    table: Table
    nemesis: Nemesis


class Fall(NamedTuple):
    """A villain's end at another table, which has named its heirs or no longer can."""

    game: Name | None
    """None if that game is no longer in the gallery."""
    heirs: tuple[Sighting, ...]


class Word(NamedTuple):
    """A villain's news that this table has yet to answer, and any newer oath from elsewhere."""

    nemesis: Nemesis
    defeats: tuple[tuple[Name, int], ...] = ()
    """The latest few games to beat it since it was last called here, and how often each did."""
    has_more_tables: bool = False
    highest_bonus: int = 0
    fall: Fall | None = None
    oath: tuple[Name, Narration] | None = None

    @property
    def offer(self) -> int:
        own = self.nemesis.bonus
        return max(own, min(self.highest_bonus, own + limits.GROWTH)) if self.defeats else own

    @property
    def is_a_question(self) -> bool:
        return bool(self.fall) or self.offer > self.nemesis.bonus
