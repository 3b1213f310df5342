"""Fitting a card into Discord's limits on characters and bytes, and dropping none of its body."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.ui.card import Beside, Button, Card, Pictures, Row, controls, lines, row, when
from bot.ui.controls import Control, does
from bot.ui.markup import left_open, small
from bot.ui.prose import ending_quotes
from rules.model.phrases import _

_BETWEEN = "\n\n"
_END_OF_BLOCK = "\0\0"  # No text may hold a control code.


class _Room(NamedTuple):
    characters: int
    utf8_bytes: int

    def less(self, text: str) -> "_Room":
        return _Room(self.characters - len(text), self.utf8_bytes - len(text.encode()))

    def beginning_of(self, text: str) -> str:
        return text[: self.characters].encode()[: self.utf8_bytes].decode(errors="ignore")


# Each block of text costs 12 of Discord's 10,170 bytes, and a card has fewer than 14.
_MESSAGE = _Room(4000, 10_000)
_PAGE_NUMBER = "#" * 50  # With the marks that close at a cut, and open again after it.
_EMOJI = "#" * 40
_LINES_ON_A_PHONE = 16
_LINES_FOR_A_BUTTON = 1.5
_SMALLEST_PAGE = 400
_LONGEST_LINE = 800
_STRETCH = 1000


def body_text(card: Card) -> str:
    return _BETWEEN.join(card.body)


def pages(card: Card) -> list[Card]:
    """The card itself if it fits, or else its pages. With a pager, they link to each other."""
    whole, text = card, _END_OF_BLOCK.join(card.body)
    longest = _LONGEST_LINE
    while min((room := _room_in(card)).less(text)) < 0:
        if min(room) >= _SMALLEST_PAGE or longest < 1:
            bodies = list(_mended(_cut(text, room.less(_PAGE_NUMBER))))
            return [_page(card, body, n, len(bodies)) for n, body in enumerate(bodies, start=1)]
        card, longest = _abridged(whole, longest), longest * 3 // 4
    return [card]


def _room_in(card: Card) -> _Room:
    besides = (control.text for control in card.controls if isinstance(control, Beside))
    return _MESSAGE.less("".join((card.head, card.foot, _room_for(card.pictures), *besides)))


def _abridged(card: Card, longest: int) -> Card:
    """Shorten the long lines of the head and beside buttons, which are on every page."""

    def short(text: str) -> str:
        if len(text) <= longest:
            return text
        kept = _whole_escapes(text[:longest]).rstrip()
        return kept + "…" + "".join(reversed(left_open(kept)))

    shown = (c._replace(text=short(c.text)) if isinstance(c, Beside) else c for c in card.controls)
    return replace(card, head=lines(*map(short, card.head.split("\n"))), controls=tuple(shown))


def _whole_escapes(piece: str) -> str:
    """Drop a trailing backslash that a cut has parted from the character it escapes."""
    return piece[:-1] if (len(piece) - len(piece.rstrip("\\"))) % 2 else piece


def page(card: Card, number: int) -> Card:
    every = pages(card)
    return every[within(number, len(every)) - 1]


def to_send(card: Card) -> list[Card]:
    """The messages that show a card: its first page if that links to the rest, or else all."""
    every = pages(card)
    return every[:1] if card.pager else every


def page_count(items: int, on_a_page: int) -> int:
    return max(-(-items // on_a_page), 1)


def within(number: int, pages: int) -> int:
    """The nearest page that there is, since a card may shrink after its buttons are drawn."""
    return min(max(number, 1), pages)


def page_line(number: int, pages: int) -> str:
    return small(_("Page {number} of {pages}", number=number, pages=pages)) if pages > 1 else ""


def turning(pager: Control, number: int, of: int) -> Row | None:
    return turning_to(pager, number - 1, number + 1 if number < of else 0)


def turning_to(pager: Control, previous: int, following: int) -> Row | None:
    """The Previous and Next buttons. A page number of 0 leaves its button out."""
    return row(
        when(previous > 0, Button(_("Previous"), does(pager.verb, *pager.arguments, previous))),
        when(following > 0, Button(_("Next"), does(pager.verb, *pager.arguments, following))),
    )


def screenfuls(blocks: Iterable[str], on_each: str) -> list[list[str]]:
    """Blocks in pages that are about as tall as a phone's screen, with a text that is on each."""
    filled: list[list[str]] = []
    room = 0.0
    for block in blocks:
        height = height_of(block)
        if not filled or height > max(room, 0):
            filled.append([])
            room = _LINES_ON_A_PHONE - height_of(on_each)
        filled[-1].append(block)
        room -= height
    return filled or [[]]


def on_a_phone(card: Card, number: int) -> Card:
    """One screenful of a card with a pager, whose blocks are lines that may run together."""
    every = screenfuls(filter(None, card.body), card.foot)
    number = within(number, len(every))
    turner = card.pager and turning(card.pager, number, len(every))
    return replace(
        card,
        body=ending_quotes(lines(*every[number - 1])),
        foot=lines(card.foot, page_line(number, len(every))),
        controls=controls(turner) or card.controls,
        pager=None,
    )


def first_that_fits(room: float, *bodies: tuple[str, ...]) -> tuple[str, ...]:
    """The first body that fits in `room` lines of a phone, or else the last."""
    return next((body for body in bodies if height_of(*body) <= room), bodies[-1])


def height_of(*blocks: str) -> float:
    """About how many lines the blocks take on a phone."""
    return sum(_height(line) for block in blocks for line in block.splitlines())


def height_of_buttons(rows: Iterable[Row]) -> float:
    """About how many lines the rows take on a phone, where a wide row wraps."""
    drawn = (" ".join("#" * (len(b.label) + 4) for b in shown.buttons) for shown in rows)
    return sum(len(textwrap.wrap(text, 37)) for text in drawn) * _LINES_FOR_A_BUTTON


def _height(line: str) -> float:
    text = re.sub(r"^>+ ", "", line)
    width, height = (36, 0.85) if text.startswith("-# ") else (31, 1)
    indent, margin = (0, 0) if text == line else (3, 0.35)
    shown = re.sub(r"[*\\|]|-# ", "", text)
    # textwrap is quadratic in a long word or gap. Each stretch is taller than any screen.
    stretches = (shown[start : start + _STRETCH] for start in range(0, len(shown), _STRETCH))
    return sum(len(textwrap.wrap(each, width - indent)) for each in stretches) * height + margin


def _room_for(pictures: Pictures | None) -> str:
    if pictures is None:
        return ""
    drawn = lines(_EMOJI * sum(map(len, pictures.groups)), pictures.key)
    return max(pictures.as_text, drawn, key=len) + "\n"


def _page(card: Card, body: str, number: int, of: int) -> Card:
    turner = turning(card.pager, number, of) if card.pager else None
    return replace(
        card,
        body=tuple(filter(None, body.split(_END_OF_BLOCK))),
        foot=lines(card.foot, page_line(number, of)),
        controls=controls(*(card.controls if number == 1 else ()), turner),
        address=card.address if number == 1 else None,
    )


def _cut(text: str, room: _Room) -> Iterator[str]:
    start = 0
    while (
        len(piece := room.beginning_of(text[start : start + room.characters])) < len(text) - start
    ):
        breaks = (piece.rfind(gap, len(piece) // 2) for gap in (_END_OF_BLOCK, _BETWEEN, "\n", " "))
        piece = piece[: next((place for place in breaks if place > 0), None)].rstrip("\0")
        piece = _whole_escapes(piece)
        start += len(piece)
        if piece.strip():
            yield piece.strip("\n")
    if text[start:].strip():
        yield text[start:].strip("\n")


def _mended(pieces: Iterator[str]) -> Iterator[str]:
    """A spoiler that is cut in two stays hidden on both pages, and a quote stays a quote."""
    carried = ""
    for piece in pieces:
        body = piece if piece.startswith(_END_OF_BLOCK) else carried + piece
        last_block = body.rpartition(_END_OF_BLOCK)[2]
        marks = left_open(last_block)
        carried = ">>> " * last_block.startswith(">>> ") + "".join(marks)
        yield body + "".join(reversed(marks))
