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
    """A player's prose for a card: its formatting stays, but not headings, pings or our dice."""
    prose = _MENTION.sub("\\g<0>\N{ZERO WIDTH SPACE}", _OUR_DICE.sub(r"\1", raw_text(text)))
    pieces = re.split(rf"({SPANS})", _HEADING_MARKS.sub(r"\1\2", prose))
    return "".join(
        p if index % 2 else _HEADING.sub(r"\g<0>\\", p) for index, p in enumerate(pieces)
    )


def raw_text(text: object) -> str:
    """A text with its timestamps still as codes, which Discord draws in each reader's time."""
    return text.text if isinstance(text, Text) and text.text else str(text)


def emoji_by_name(text: str) -> str:
    return EMOJI.sub(r"\1", text)


def quoted(prose: str, *, is_small: bool = False) -> str:
    """Prose as a block quote, which sets it apart from the bot's words after it."""
    return ">>> " + (small(prose) if is_small and FENCE not in prose else prose)


def ending_quotes(text: str) -> tuple[str, ...]:
    """Split a text into blocks after each quoted line, or some clients would quote on."""
    return tuple(filter(None, re.sub(r"(?m)^(> .*)\n", "\\1\0", text).split("\0")))
