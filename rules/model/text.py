"""Players' free text. Each piece records its author, so that it can be erased on request."""

import re
import unicodedata
from typing import ClassVar, Self

from pydantic import Field

from rules.model import limits
from rules.model.base import Frozen, Id, is_unset
from rules.model.phrases import N_, _, with_dates
from rules.model.refusals import BadText

# Control codes, and the direction overrides that would turn the text around a name backwards.
_CONTROLS = r"\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069"
_UNPRINTABLE = re.compile(rf"[{_CONTROLS}\ud800-\udfff]")
_ONE_LINE = rf"^[^\n{_CONTROLS}]*$"
_MANY_LINES = rf"^[^{_CONTROLS}]*$"
_QUOTED = 20
_BLANK_GLYPHS = "\u115f\u1160\u2800\u3164\uffa0"


class Text(Frozen):
    """Something that a player wrote. Erasure leaves it empty."""

    limit: ClassVar[int]
    joiner: ClassVar[str] = " "
    if_blank: ClassVar[str] = N_("That text needs at least one visible character.")
    if_erased: ClassVar[str] = N_("(erased by its author)")

    text: str
    by: Id

    def __str__(self) -> str:
        return with_dates(self.text) or _(self.if_erased)

    @classmethod
    def write(cls, typed: str, by: int, was: Self | None = None) -> Self:
        """Check a text that must be given. Leaving `was` as it stood keeps its author."""
        written = cls.maybe(typed, by, was)
        if written is None:
            raise BadText(_(cls.if_blank))
        return written

    @classmethod
    def maybe(cls, typed: str, by: int, was: Self | None = None) -> Self | None:
        """Check a text that may be left blank."""
        lines = (_UNPRINTABLE.sub("", line.expandtabs(1)) for line in typed.splitlines())
        lines = (line.rstrip() if issubclass(cls, Prose) else line.strip() for line in lines)
        text = cls.joiner.join(lines).strip()
        if was is not None and text == was.text:
            return was
        if not any(_is_visible(character) for character in text):
            return None
        if len(text) > cls.limit:
            raise BadText(
                _(
                    "The text that begins “{beginning}” can be {limit:,} characters at most, "
                    "and this is {length:,}.",
                    beginning=text[:_QUOTED],
                    limit=cls.limit,
                    length=len(text),
                )
            )
        return cls(text=text, by=by)


def _is_visible(character: str) -> bool:
    # Unassigned code points count: they are emoji newer than this Python's tables.
    category = unicodedata.category(character)
    return (category[0] in "LNPS" or category == "Cn") and character not in _BLANK_GLYPHS


class Name(Text):
    limit = limits.NAME
    if_blank = N_("A name needs at least one visible character.")
    if_erased = N_("(erased name)")
    text: str = Field(max_length=limits.NAME, pattern=_ONE_LINE)


class Remark(Text):
    limit = limits.REMARK
    text: str = Field(max_length=limits.REMARK, pattern=_ONE_LINE)


class Line(Text):
    limit = limits.LINE
    text: str = Field(max_length=limits.LINE, pattern=_ONE_LINE)


class Prose(Text):
    """A text of several lines, which keeps the indents of its lists and code."""

    joiner = "\n"


class Story(Prose):
    limit = limits.STORY
    text: str = Field(max_length=limits.STORY, pattern=_MANY_LINES)


class Narration(Prose):
    limit = limits.NARRATION
    text: str = Field(max_length=limits.NARRATION, pattern=_MANY_LINES)
    is_stock: bool = Field(
        default=False,
        exclude_if=is_unset,
        description="A companion’s line. Any player may replace it, and the book leaves it out.",
    )
