"""Prose on a card: it keeps Discord's formatting, but for the headings and small print of the bot.

Give it a block of text to itself, since Discord ends every mark with its block.
"""

import re

from bot.ui.markup import FENCE, SPANS, small
from rules.model.text import Text

EMOJI = re.compile(r"<a?(:\w{2,32}:)[0-9]{15,20}>")
HEADING_MARK = r"(?:#{1,3}|-#) +(?=\S)"
SHRUG = r"¯\_(ツ)_/¯"

_OUR_DICE = re.compile(r"<a?(:\w+_die_\d:)[0-9]+>")
_HEADING = re.compile(r"^(?:[>*_~|-]|[^\S\n]|\d+[.)])*?(?=-?#{1,3}\s)", re.MULTILINE)
_HEADING_MARKS = re.compile(rf"({SPANS})|^(>>> |> )?{HEADING_MARK}", re.MULTILINE)
_MENTION = re.compile(r"<(?=[@#/]|id:)|@(?=everyone|here)")


def as_prose(text: object) -> str:
    """The odd pieces of the split are code, or escaped already."""
    prose = _MENTION.sub("\\g<0>\N{ZERO WIDTH SPACE}", _OUR_DICE.sub(r"\1", as_typed(text)))
    pieces = re.split(rf"({SPANS})", _HEADING_MARKS.sub(r"\1\2", prose))
    return "".join(
        p if index % 2 else _HEADING.sub(r"\g<0>\\", p) for index, p in enumerate(pieces)
    )


def as_typed(text: object) -> str:
    """With its timestamps as codes, which Discord draws in each reader's own time."""
    return text.text if isinstance(text, Text) and text.text else str(text)


def emoji_by_name(text: str) -> str:
    return EMOJI.sub(r"\1", text)


def quoted(prose: str, *, is_small: bool = False) -> str:
    """For prose that the bot's own words follow."""
    return ">>> " + (small(prose) if is_small and FENCE not in prose else prose)


def ending_quotes(text: str) -> tuple[str, ...]:
    """A block for what follows each quoted line, since some clients would quote that too."""
    return tuple(filter(None, re.sub(r"(?m)^(> .*)\n", "\\1\0", text).split("\0")))
