"""Prose on a card: it keeps Discord's formatting, but for the headings and small print of the bot.

Give it a block of text to itself, since Discord ends every mark with its block.
"""

import re

from bot.ui.markup import FENCE, SPANS, small

EMOJI = re.compile(r"<a?(:\w{2,32}:)[0-9]{15,20}>")

_OUR_DICE = re.compile(r"<a?(:\w+_die_\d:)[0-9]+>")
_NOT_THEIRS = re.compile(
    r"(?P<before>^(?:[>*_~|\s-]|\d+[.)])*?)(?=-?#{1,3}\s)"  # a heading, or small print
    r"|(?=<(?:[@#/]|t:|id:))|(?=@(?:everyone|here))",
    re.MULTILINE,
)


def as_prose(text: object) -> str:
    """The odd pieces of a split are code, or escaped already, and mean nothing to Discord."""
    pieces = re.split(rf"({SPANS})", _OUR_DICE.sub(r"\1", str(text)))
    return "".join(
        piece if index % 2 else _NOT_THEIRS.sub(r"\g<before>\\", piece)
        for index, piece in enumerate(pieces)
    )


def quoted(prose: str, *, is_small: bool = False) -> str:
    """For prose that the bot's own words follow."""
    return ">>> " + (small(prose) if is_small and FENCE not in prose else prose)
