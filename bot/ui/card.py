"""A message as plain data."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Literal, NamedTuple

from bot.ui.controls import Address, Control

Style = Literal["primary", "secondary", "success", "danger"]

MOST_OPTIONS = 25
LONGEST_LABEL = 80
_IN_A_ROW = 5


class Tone(IntEnum):
    """A card's accent colour. It never carries meaning alone."""

    NIGHT = 0x5B7FDE
    STAR = 0xF2C14E
    ASH = 0x80848E
    BLOOD = 0xC8434B
    DUSK = 0x9B6BD3


class Button(NamedTuple):
    label: str
    control: Control
    style: Style = "secondary"


class Option(NamedTuple):
    label: str
    value: int | str
    description: str = ""
    chosen: bool = False


class Menu(NamedTuple):
    """The chosen value reaches the handler as its last argument."""

    placeholder: str
    control: Control
    options: tuple[Option, ...]


class Portrait(NamedTuple):
    url: str
    alt_text: str
    owner: int | None
    """The account to tell if Discord refuses it."""


class Attachment(NamedTuple):
    name: str
    content: bytes


class Row(NamedTuple):
    buttons: tuple[Button, ...]


class Beside(NamedTuple):
    """A line of text, with the button that it explains."""

    text: str
    button: Button


class Pictures(NamedTuple):
    """Rows of the application's emoji, by name, and what to show where they cannot be."""

    groups: tuple[tuple[str, ...], ...]
    as_text: str
    key: str = ""
    """What the pictures mean. It is shown only with them."""


Controls = tuple[Row | Menu | Beside, ...]


@dataclass(frozen=True)
class Card:
    """`head` is on every page, and stays when the card closes. `body` pages if it must.

    A card with an `address` can be drawn again from the game's state, and its controls carry the
    `terms` for their verb. One with no `tone` has no frame. One that `is_plain` is an ordinary
    message, a head and controls, which is what it takes to ping. `links` pairs lines of the body
    with the live cards that they lead to.
    """

    head: str
    body: tuple[str, ...] = ()
    foot: str = ""
    controls: Controls = ()
    tone: Tone | None = Tone.NIGHT
    address: Address | None = None
    terms: Mapping[str, str] = field(default_factory=dict)
    pager: Control | None = None
    is_plain: bool = False
    pings: tuple[int, ...] = ()
    links: tuple[tuple[str, Address], ...] = ()
    pictures: Pictures | None = None
    portrait: Portrait | None = None
    file: Attachment | None = None

    @property
    def verbs(self) -> list[str]:
        return [control.verb for shown in self.controls for control in _controls_in(shown)]

    @property
    def kind(self) -> str:
        """A name for the log: its address's kind, or else whatever best tells it from others."""
        if self.address:
            return self.address.kind
        if self.file:
            return "file"
        if self.pager:
            return self.pager.verb
        return ":".join(["notice", *self.verbs[:1]])

    @cached_property
    def fingerprint(self) -> int:
        """Equal for two cards that would look and act the same."""
        text, terms = (self.head, self.body, self.foot), tuple(self.terms.values())
        return hash((text, self.controls, self.tone, self.pictures, self.portrait, terms))


def _controls_in(shown: Row | Menu | Beside) -> list[Control]:
    if isinstance(shown, Row):
        return [button.control for button in shown.buttons]
    return [shown.control if isinstance(shown, Menu) else shown.button.control]


def line(text: str) -> Card:
    """A card that is only text, with no frame."""
    return Card(text, tone=None)


def row(*buttons: Button | None) -> Row | None:
    """A row of the buttons that are not None."""
    shown = tuple(button for button in buttons if button)
    return Row(shown) if shown else None


def rows(*buttons: Button | None) -> tuple[Row, ...]:
    """The buttons that are not None, in as many rows as they need."""
    shown = tuple(button for button in buttons if button)
    return tuple(Row(shown[at : at + _IN_A_ROW]) for at in range(0, len(shown), _IN_A_ROW))


def menu(placeholder: str, control: Control, options: Iterable[Option]) -> Menu | None:
    shown = tuple(options)[:MOST_OPTIONS]
    return Menu(placeholder, control, shown) if shown else None


def controls(*parts: Row | Menu | Beside | None) -> Controls:
    return tuple(shown for shown in parts if shown)


def when(useful: object, button: Button) -> Button | None:
    return button if useful else None


def lines(*texts: str | None) -> str:
    return "\n".join(text for text in texts if text)


def paragraphs(*texts: str | None) -> tuple[str, ...]:
    return tuple(text for text in texts if text)
