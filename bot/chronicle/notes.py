"""Notes and kept posts, as the journal has them now."""

from typing import NamedTuple

from rules.model.events import Noted


class KeptNote(NamedTuple):
    step: int
    session: int
    noted: Noted


class OwnNotes(NamedTuple):
    """Some of one author's notes, the latest first, and how many there are in all."""

    shown: list[KeptNote]
    total: int
