"""What the story has left open: bargains that were taken, and notes that say so."""

from typing import NamedTuple

from rules.model import events
from rules.model.events import Entry
from rules.model.text import Name, Narration


class LooseEnd(NamedTuple):
    key: str
    text: Narration
    session: int
    step: int
    bargainer: Name | None = None
    """The character who took the bargain, if it is one. A bargain's text has no markup."""


class OpenEnds(NamedTuple):
    """Some of the loose ends that are open, the latest first, and how many there are in all."""

    shown: list[LooseEnd]
    total: int


def loose_ends(entries: list[Entry]) -> list[LooseEnd]:
    """The loose ends that nobody has tied off or erased, oldest first."""
    found: dict[str, LooseEnd] = {}
    for entry in entries:
        for event in entry.events:
            match event:
                case events.Rolled(roll=roll):
                    for index, bargain in enumerate(roll.bargains):
                        key, text = f"{roll.id}-{index}", Narration(**dict(bargain))
                        found[key] = LooseEnd(key, text, entry.session, entry.step, roll.who.name)
                case events.Noted(is_loose=True):
                    found[event.key] = LooseEnd(event.key, event.note, entry.session, entry.step)
                case events.TiedOff():
                    found.pop(event.key, None)
                case _:
                    pass
    return [end for end in found.values() if end.text.text]
