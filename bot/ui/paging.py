"""Fitting a card into Discord's 4,000 characters, without dropping any of its text."""

from collections.abc import Iterator
from dataclasses import replace

from bot.ui.card import Button, Caption, Card, controls, lines, row, when
from bot.ui.controls import does
from bot.ui.markup import small
from rules.model.phrases import _

MOST_TEXT = 4000
_PAGE_NUMBER_ROOM = 30
_BETWEEN = "\n\n"


def body_text(card: Card) -> str:
    return _BETWEEN.join(card.body)


def pages(card: Card) -> list[Card]:
    """The card itself if it fits, or else its pages. With a pager, they link to each other."""
    captions = (control.text for control in card.controls if isinstance(control, Caption))
    room = MOST_TEXT - sum(map(len, (card.head, card.foot, *captions)))
    if len(body_text(card)) <= room:
        return [card]
    bodies = list(_cut(body_text(card), room - _PAGE_NUMBER_ROOM))
    return [_page(card, body, number, len(bodies)) for number, body in enumerate(bodies, start=1)]


def page(card: Card, number: int) -> Card:
    """One page. A card may have shrunk since its buttons were drawn."""
    every = pages(card)
    return every[min(max(number, 1), len(every)) - 1]


def to_send(card: Card) -> list[Card]:
    """The messages that show a card: its first page if that links to the rest, or else all."""
    every = pages(card)
    return every[:1] if card.pager else every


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
        pings=card.pings if number == 1 else (),
        address=card.address if number == 1 else None,
    )


def _cut(text: str, room: int) -> Iterator[str]:
    start = 0
    while len(text) - start > room:
        piece = text[start : start + room]
        breaks = (piece.rfind(gap, room // 2) for gap in (_BETWEEN, "\n", " "))
        piece = piece[: next((place for place in breaks if place > 0), room)]
        if (len(piece) - len(piece.rstrip("\\"))) % 2:
            piece = piece[:-1]  # An escape stays with the character that it escapes.
        start += len(piece)
        if piece.strip():
            yield piece.strip("\n")
    if text[start:].strip():
        yield text[start:].strip("\n")
