"""Binding a book in as many parts as a size limit asks for."""

from dataclasses import dataclass, field
from typing import Protocol

from bot.chronicle.outline import Book, Chapter, Item
from rules.model.phrases import _

_MOST_PARTS = 10**9
_BODY = "\0"  # No text may hold a control code.


class Typesetter(Protocol):
    """A format. `page` must set `contents` and `body` once each, so that sizes add up."""

    closing: str

    def page(self, part: str, contents: str, body: str) -> str: ...
    def contents_line(self, chapter: Chapter) -> str: ...
    def opening(self, chapter: Chapter) -> str: ...
    def item(self, item: Item) -> str: ...


@dataclass
class _Part:
    """One file of a book. Its body is UTF-8, as one emoji makes a `str` four bytes a character."""

    room: int
    contents: list[str] = field(default_factory=list)
    body: bytearray = field(default_factory=bytearray)

    def add(self, text: str, contents_line: str = "", reserve: int = 0) -> bool:
        """Add the text if it fits, keeping `reserve` bytes for the end of its chapter."""
        needed = len(encoded := text.encode()) + len(contents_line.encode()) + reserve
        if needed > self.room:
            return False
        self.room -= needed
        self.body += encoded
        self.contents.append(contents_line)
        return True


def bind(book: Book, typesetter: Typesetter, size_limit: int) -> list[bytes]:
    """The book's files. Each has a title page, contents and colophon, and splits no item."""
    room = size_limit - len(typesetter.page(part_label(_MOST_PARTS, _MOST_PARTS), "", "").encode())
    too_small = ValueError(f"a part of this chronicle does not fit in {size_limit:,} bytes")
    if room < 0:
        raise too_small
    parts, closing = [_Part(room)], typesetter.closing.encode()

    def begin(chapter: Chapter, first_item: str) -> bool:
        text = typesetter.opening(chapter) + first_item
        return parts[-1].add(text, typesetter.contents_line(chapter), len(closing))

    for chapter in book.chapters:
        for index, text in enumerate(map(typesetter.item, chapter.items)):
            if parts[-1].add(text) if index else begin(chapter, text):
                continue
            if index:
                parts[-1].body += closing
            parts.append(_Part(room))
            if not begin(chapter.continued() if index else chapter, text):
                raise too_small
        parts[-1].body += closing
    return [
        typesetter.page(part_label(number, len(parts)), "".join(part.contents), _BODY)
        .encode()
        .replace(_BODY.encode(), part.body)
        for number, part in enumerate(parts, start=1)
    ]


def part_label(number: int, parts: int) -> str:
    return _("Part {number} of {parts}", number=number, parts=parts) if parts > 1 else ""
