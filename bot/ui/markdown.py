"""The beginning of some prose, as one line of Discord's Markdown."""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile, groupby

from bot.ui.markup import SPOILER, escape
from bot.ui.prose import as_prose, emoji_by_name
from bot.ui.reading import Block, Container, Run, blocks_of, by_spoiler

_MARKS = {"s": "~~", "u": "__", "strong": "**", "em": "*"}
_APART = "\N{ZERO WIDTH SPACE}"
"""Goes between two marks that Discord would misread side by side."""


def excerpt(prose: object, length: int) -> str:
    """The first `length` characters of some prose, with every mark closed and spoilers kept."""
    shown = ""
    for is_hidden, runs in by_spoiler(_beginning(_one_line(blocks_of(prose)), length)):
        words = _styled(runs)
        shown = _beside(shown, _beside(SPOILER + words, SPOILER) if is_hidden else words)
    return shown.strip()


def glimpse(prose: object, length: int = 120) -> str:
    """An excerpt as a block quote."""
    return "> " + excerpt(prose, length)


def _one_line(blocks: list[Block]) -> Iterator[Run]:
    last: Run | None = None
    for line in _lines(blocks):
        if runs := [run for run in line if run.kind != "target"]:
            if last:
                yield Run(" ", last.styles & runs[0].styles)
            yield from runs
            last = runs[-1]


def _lines(blocks: list[Block]) -> Iterator[list[Run]]:
    numbered: set[Container] = set()
    for block in blocks:
        for item in block.within[-1:]:
            if item.number and item not in numbered:
                numbered.add(item)
                yield [Run(f"{item.number}.")]
        yield from block.lines or [[Run(block.code)]]


def _beginning(runs: Iterable[Run], length: int) -> Iterator[Run]:
    for place, run in enumerate(dropwhile(lambda run: run.text.isspace(), runs)):
        is_emoji = run.kind == "emoji"
        words = re.sub(r"\s+", " ", emoji_by_name(run.text if place else run.text.lstrip()))
        if (length := length - len(words)) < 0:
            kept = "" if is_emoji else words[:length].rpartition(" ")[0] or words[:length]
            yield Run(kept + "…", run.styles)
            return
        yield run if is_emoji else Run(words, run.styles)


def _styled(runs: list[Run]) -> str:
    shown = ""
    for styles, alike in groupby(runs, lambda run: run.styles):
        words = "".join(
            (as_prose if kind == "emoji" else escape)("".join(run.text for run in held))
            for kind, held in groupby(alike, lambda run: run.kind)
        )
        marks = "".join(mark for style, mark in _MARKS.items() if style in styles)
        if marks and (core := words.strip()):
            before, _core, after = words.partition(core)
            words = before + _beside(marks + core, marks[::-1]) + after
        shown = _beside(shown, words)
    return shown


def _beside(left: str, right: str) -> str:
    return left + _APART * (left[-1:] + right[:1] in ("**", "__", "~~", "||", "~_")) + right
