"""The `custom_id` of a button, menu or form. It carries everything, so it outlives the process.

    p1:<game id>:<address of its card>:<verb>:<argument>:…[:_t<terms>][:_f<opening>]

`terms` is a digest of what its card showed, and `opening` tells one opening of a form from another.
"""

import base64
import hashlib
import re
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from rules.model.phrases import _
from rules.model.refusals import OutOfDate

_VERSION = "p1"
_SHAPE = re.compile(
    rf"{_VERSION}:([0-9]{{1,19}}):([a-z]{{1,12}}(?:-[0-9]{{1,10}})?|):([a-z_]{{1,20}})"
    r"((?::[a-z0-9-][a-z0-9_-]{0,23}){0,6})(?::_t([a-z2-7]{1,12}))?(?::_f([a-z2-7]{1,30}))?"
)
LARGEST_NUMBER = 2**63 - 1


def digest(value: object, length: int = 6) -> str:
    """A few letters that change when `value` does. Give it only numbers, strings and tuples."""
    hashed = hashlib.blake2s(ascii(value).encode(), digest_size=5).digest()
    return base64.b32encode(hashed).decode().lower()[:length]


class UnknownControl(OutOfDate):
    def __init__(self) -> None:
        super().__init__(_("I don’t know that control. Use /poolaris table for fresh cards."))


class WrongPlace(UnknownControl):
    """The control is of a game that is played somewhere else."""


@dataclass(frozen=True)
class Address:
    """Which live card a message shows, such as `conflict-12`. Each kind is a subclass."""

    kind: ClassVar[str]
    number: int = 0

    def __str__(self) -> str:
        return f"{self.kind}-{self.number}" if self.number else self.kind


class Control(NamedTuple):
    """What a control does: the verb of its handler, and that handler's arguments."""

    verb: str
    arguments: tuple[str, ...] = ()


def does(verb: str, *arguments: int | str | Address) -> Control:
    return Control(verb, tuple(map(str, arguments)))


class Press(NamedTuple):
    """A control, with the game and the card that it was made for. Either may be missing."""

    game: int
    address: str
    control: Control
    terms: str = ""
    opening: str = ""

    def encode(self) -> str:
        control = self.control
        plain = ":".join((_VERSION, str(self.game), self.address, control.verb, *control.arguments))
        return plain + (self.terms and f":_t{self.terms}") + (self.opening and f":_f{self.opening}")

    @classmethod
    def decode(cls, custom_id: str) -> "Press":
        found = _SHAPE.fullmatch(custom_id)
        if found is None or int(found[1]) > LARGEST_NUMBER:
            raise UnknownControl
        game, address, verb, arguments, terms, opening = found.groups("")
        return cls(
            int(game), address, Control(verb, tuple(arguments.split(":")[1:])), terms, opening
        )


def key_for(discord_id: int) -> str:
    """A hash of a post's or thread's id, so that the journal holds no Discord id."""
    return hashlib.sha256(str(discord_id).encode()).hexdigest()[:16]
