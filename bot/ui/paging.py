"""Fitting a card into Discord's limits on characters and bytes, and dropping no text."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.ui.card import Beside, Button, Card, Pictures, controls, lines, row, when
from bot.ui.controls import does
from bot.ui.markup import small
from rules.model.phrases import _

_BETWEEN = "\n\n"


class _Room(NamedTuple):
    characters: int
    utf8_bytes: int

    def less(self, text: str) -> "_Room":
        return _Room(self.characters - len(text), self.utf8_bytes - len(text.encode()))

    def beginning_of(self, text: str) -> str:
        return text[: self.characters].encode()[: self.utf8_bytes].decode(errors="ignore")


# Each block of text costs 12 of Discord's 10,170 bytes, and a card has fewer than 14.
_MESSAGE = _Room(4000, 10_000)
_PAGE_NUMBER = "#" * 30
_EMOJI = "#" * 40


def body_text(card: Card) -> str:
    return _BETWEEN.join(card.body)


def pages(card: Card) -> list[Card]:
    """The card itself if it fits, or else its pages. With a pager, they link to each other."""
    besides = (control.text for control in card.controls if isinstance(control, Beside))
    fixed = "".join((card.head, card.foot, _room_for(card.pictures), *besides))
    room, text = _MESSAGE.less(fixed), body_text(card)
    if min(room.less(text)) >= 0:
        return [card]
    bodies = list(_cut(text, room.less(_PAGE_NUMBER)))
    return [_page(card, body, number, len(bodies)) for number, body in enumerate(bodies, start=1)]


def page(card: Card, number: int) -> Card:
    """One page. A card may have shrunk since its buttons were drawn."""
    every = pages(card)
    return every[min(max(number, 1), len(every)) - 1]


def to_send(card: Card) -> list[Card]:
    """The messages that show a card: its first page if that links to the rest, or else all."""
    every = pages(card)
    return every[:1] if card.pager else every


def _room_for(pictures: Pictures | None) -> str:
    if pictures is None:
        return ""
    return max(pictures.as_text, _EMOJI * sum(map(len, pictures.groups)), key=len) + "\n"


def _page(card: Card, body: str, number: int, of: int) -> Card:
    turning = None
    if pager := card.pager:
        turning = row(
            when(number > 1, Button(_("Previous"), does(pager.verb, *pager.arguments, number - 1))),
            when(number < of, Button(_("Next"), does(pager.verb, *pager.arguments, number + 1))),
        )
    return replace(
        card,
        body=(body,),
        foot=lines(card.foot, small(_("Page {number} of {pages}", number=number, pages=of))),
        controls=controls(*(card.controls if number == 1 else ()), turning),
        address=card.address if number == 1 else None,
    )


def _cut(text: str, room: _Room) -> Iterator[str]:
    start = 0
    while (
        len(piece := room.beginning_of(text[start : start + room.characters])) < len(text) - start
    ):
        breaks = (piece.rfind(gap, len(piece) // 2) for gap in (_BETWEEN, "\n", " "))
        piece = piece[: next((place for place in breaks if place > 0), None)]
        if (len(piece) - len(piece.rstrip("\\"))) % 2:
            piece = piece[:-1]  # An escape stays with the character that it escapes.
        start += len(piece)
        if piece.strip():
            yield piece.strip("\n")
    if text[start:].strip():
        yield text[start:].strip("\n")
