"""A message as plain data."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, NamedTuple

from bot.ui.controls import Address, Control

Style = Literal["primary", "secondary", "success", "danger"]

MOST_OPTIONS = 25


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
    owner: int | None
    """The account to tell if Discord refuses it."""


class Attachment(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True)
class Row:
    buttons: tuple[Button, ...]


class Caption(NamedTuple):
    """A line among the controls that says whose they are."""

    text: str


Controls = tuple[Row | Menu | Caption, ...]


@dataclass(frozen=True)
class Card:
    """`head` is on every page, and stays when the card closes. `body` pages if it must.

    A card with an `address` can be drawn again from the game's state, and its controls carry the
    `terms` for their verb. One that `pings` accounts is sent as an ordinary message: a head and
    buttons. `place` is the channel to post in when there is no interaction to answer.
    """

    head: str
    body: tuple[str, ...] = ()
    foot: str = ""
    controls: Controls = ()
    tone: Tone = Tone.NIGHT
    address: Address | None = None
    terms: Mapping[str, str] = field(default_factory=dict)
    pager: Control | None = None
    pings: tuple[int, ...] = ()
    place: int = 0
    portrait: Portrait | None = None
    file: Attachment | None = None

    @property
    def kind(self) -> str:
        """A name for the log: its address's kind, or else whatever best tells it from others."""
        if self.address:
            return self.address.kind
        if self.pings or self.file:
            return "ping" if self.pings else "file"
        if self.pager:
            return self.pager.verb
        for control in self.controls:
            if not isinstance(control, Caption):
                first = control if isinstance(control, Menu) else control.buttons[0]
                return f"notice:{first.control.verb}"
        return "notice"

    @property
    def fingerprint(self) -> int:
        """Equal for two cards that would look and act the same."""
        terms = tuple(self.terms.values())
        return hash(
            (self.head, self.body, self.foot, self.controls, self.tone, self.portrait, terms)
        )


def row(*buttons: Button | None) -> Row | None:
    """A row of those buttons that have a use."""
    shown = tuple(button for button in buttons if button)
    return Row(shown) if shown else None


def menu(placeholder: str, control: Control, options: Iterable[Option]) -> Menu | None:
    shown = tuple(options)[:MOST_OPTIONS]
    return Menu(placeholder, control, shown) if shown else None


def controls(*rows: Row | Menu | Caption | None) -> Controls:
    return tuple(shown for shown in rows if shown)


def when(useful: object, button: Button) -> Button | None:
    return button if useful else None


def lines(*texts: str | None) -> str:
    return "\n".join(text for text in texts if text)


def paragraphs(*texts: str | None) -> tuple[str, ...]:
    return tuple(text for text in texts if text)
