"""The `custom_id` of a button, menu or form. It carries everything, so it outlives the process.

    p1:<game id>:<address of its card>:<verb>:<argument>:…

Controls stay in channels for years, so a verb's arguments never change: add a new verb instead.
"""

import re
from dataclasses import dataclass
from typing import ClassVar

from rules.model.phrases import _
from rules.model.refusals import OutOfDate

_VERSION = "p1"
_SHAPE = re.compile(
    rf"{_VERSION}:([0-9]{{1,19}}):([a-z]{{1,12}}(?:-[0-9]{{1,10}})?|):([a-z_]{{1,20}})"
    r"((?::[a-z0-9_-]{1,24}){0,6})"
)
LARGEST_NUMBER = 2**63 - 1


class UnknownControl(OutOfDate):
    def __init__(self) -> None:
        super().__init__(_("I don’t know that control. Use /poolaris table for fresh cards."))


@dataclass(frozen=True)
class Address:
    """Which live card a message shows, such as `conflict-12`. Each kind is a subclass."""

    kind: ClassVar[str]
    number: int = 0

    def __str__(self) -> str:
        return f"{self.kind}-{self.number}" if self.number else self.kind


@dataclass(frozen=True)
class Control:
    """What a control does: the verb of its handler, and that handler's arguments."""

    verb: str
    arguments: tuple[str, ...] = ()


def does(verb: str, *arguments: int | str | Address) -> Control:
    return Control(verb, tuple(map(str, arguments)))


@dataclass(frozen=True)
class Press:
    """A control, with the game and the card that it was made for. Either may be missing."""

    game: int
    address: str
    control: Control

    def encode(self) -> str:
        control = self.control
        return ":".join((_VERSION, str(self.game), self.address, control.verb, *control.arguments))

    @classmethod
    def decode(cls, custom_id: str) -> "Press":
        found = _SHAPE.fullmatch(custom_id)
        if found is None or int(found[1]) > LARGEST_NUMBER:
            raise UnknownControl
        return cls(int(found[1]), found[2], Control(found[3], tuple(found[4].split(":")[1:])))
