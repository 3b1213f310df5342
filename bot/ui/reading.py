"""Prose as blocks of styled words, for what cannot hand it to Discord: an excerpt, or a book."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

from markdown_it.token import Token

from bot.ui.dialect import tokens_of
from bot.ui.markup import FENCE
from bot.ui.prose import emoji_by_name, raw_text

DEEPEST_LIST = 6
"""Deeper items stay at this depth: a phone has no room, and some Markdown readers drop them."""

# Any other word after a fence was meant to be read.
_LANGUAGE = re.compile(
    r"\A(?:ansi|arm|asciidoc|bash|c|cpp|cs|css|diff|elm|fix|html|ini|java|javascript|js|json|"
    r"markdown|md|ml|prolog|py|python|sh|sql|tex|text|ts|txt|xml|yaml|yml)\n"
)


class Run(NamedTuple):
    """Words in one style. A `target` is the address of the words before it."""

    text: str
    styles: frozenset[str] = frozenset()
    """Any of `em`, `strong`, `u`, `s` and `spoiler`."""
    kind: str = "text"
    """One of `text`, `code`, `emoji`, `link` and `target`."""


@dataclass(frozen=True, eq=False)
class Container:
    """A quote, a list or an item. A numbered item has its number, and its list the first one."""

    tag: Literal["blockquote", "ul", "ol", "li"]
    number: int = 0


@dataclass
class Block:
    """A paragraph, or else a block of code."""

    within: tuple[Container, ...]
    lines: list[list[Run]] = field(default_factory=list)
    code: str = ""


def blocks_of(prose: object) -> list[Block]:
    typed, reader = raw_text(prose), _Reader()
    for token in tokens_of(typed):
        reader.read(token)
    reader.end_line()
    return reader.blocks or [Block((), [[Run(" ".join(typed.split()))]])]


def by_spoiler(runs: Iterable[Run]) -> Iterator[tuple[bool, list[Run]]]:
    """The stretches of a line, each with whether it is hidden."""
    return ((key, list(held)) for key, held in groupby(runs, lambda r: "spoiler" in r.styles))


def shared_depth(one: tuple[Container, ...], other: tuple[Container, ...]) -> int:
    return sum(a is b for a, b in zip(one, other, strict=False))


class _Level(NamedTuple):
    indent: int
    marker: str
    whole: Container
    item: Container


class _Reader:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._marks: list[str] = []
        self._quote: tuple[Container, ...] = ()
        self._is_all_quoted = False
        self._levels: list[_Level] = []
        self._paragraph: Block | None = None
        self._margin: dict[str, str] | None = {}
        """The current line's quote mark, indent and list marker, until `_place` uses them."""
        self._runs: list[Run] = []
        self._is_heading = False

    def read(self, token: Token) -> None:
        match token.type:
            case "mark" if token.nesting > 0:
                self._marks.append(token.tag)
            case "mark":
                self._marks.pop()
            case "margin":
                self._margin = token.meta
            case "heading" | "subtext":
                self._is_heading = token.type == "heading"
            case "line_break":
                self.end_line()
                self._margin = {}
            case "code":
                self._read_code(token.content)
            case _:
                self._add(token.content, token.type)

    def end_line(self) -> None:
        runs, self._runs, self._is_heading = self._runs, [], False
        has_words = any(run.text.strip() for run in runs)
        is_item = bool(self._margin and self._margin["marker"])
        within = self._place(has_words or is_item)
        if not (has_words or is_item):
            self._paragraph = None
            return
        if self._paragraph is None or self._paragraph.within != within:
            self._paragraph = Block(within)
            self.blocks.append(self._paragraph)
        self._paragraph.lines.append(runs)

    def _add(self, text: str, kind: str) -> None:
        styles = frozenset(self._marks + ["strong"] * self._is_heading) - {"label"}
        if text:
            self._runs.append(Run(text, styles, kind if text.strip() else "text"))

    def _read_code(self, typed: str) -> None:
        is_fenced = typed.startswith(FENCE)
        ticks = len(FENCE) if is_fenced else 1 + typed.startswith("``")
        code = emoji_by_name(typed[ticks:-ticks])
        if self._margin and self._margin["quote"] and not self._is_all_quoted:
            code = re.sub(r"\n>(?: |(?=\n))", "\n", code)
        is_block = is_fenced and "\n" in code
        code = (_LANGUAGE.sub("", code).strip("\n") or code) if is_block else code
        if is_block and code.strip() and "spoiler" not in self._marks:
            self._place(has_words=True)
            self.end_line()
            self.blocks.append(Block(self._place(has_words=True), code=code))
            self._paragraph = None
            return
        for number, line in enumerate(code.split("\n")):
            if number:
                self.end_line()
            self._add(line, "code")

    def _place(self, has_words: bool) -> tuple[Container, ...]:
        """The containers of this line. A blank one ends a quote, but no list."""
        if (margin := self._margin) is not None:
            self._margin, quote = None, margin.get("quote", "")
            self._is_all_quoted |= ">>>" in quote
            if (is_quoted := bool(quote) or self._is_all_quoted) != bool(self._quote):
                self._quote, self._levels = (Container("blockquote"),) * is_quoted, []
            if has_words:
                self._indent(len(margin.get("indent", "")), margin.get("marker", ""))
        return (*self._quote, *(c for level in self._levels for c in (level.whole, level.item)))

    def _indent(self, indent: int, marker: str) -> None:
        levels, sibling = self._levels, None
        while levels and (levels[-1].indent >= indent or (marker and levels[DEEPEST_LIST - 1 :])):
            sibling = levels.pop()
        if marker:
            levels.append(_next_item(sibling, indent, marker))


def _next_item(sibling: _Level | None, indent: int, marker: str) -> _Level:
    """The next list item. A repeated number counts on, and one out of turn starts a list."""
    number = int(marker[:-1] or 0)
    whole = Container("ol" if number else "ul", number)
    if sibling and sibling.whole.tag == whole.tag:
        following = number and sibling.item.number + 1
        if number == following or marker == sibling.marker:
            whole, number = sibling.whole, following
    return _Level(indent, marker, whole, Container("li", number))
