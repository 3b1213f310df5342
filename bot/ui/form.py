"""A form as plain data."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from bot.ui.card import Option
from bot.ui.controls import Control, digest
from rules.model import limits
from rules.model.phrases import _
from rules.model.refusals import OutOfDate
from rules.model.text import Narration, Text

LONGEST_FIELD = 4000
LONGEST_NUMBER = 10
LONGEST_TITLE = 45

_OPENING_MARK = 6
_FIELD_MARK = 4


@dataclass(frozen=True)
class Field:
    """A text box, or a menu if it has options. An `example` shows in it while it is empty."""

    name: str
    label: str
    limit: int = limits.NAME
    value: str = ""
    hint: str = ""
    required: bool = False
    options: tuple[Option, ...] = ()
    example: str = ""
    has_lines: bool = False


@dataclass(frozen=True)
class Form:
    title: str
    control: Control
    fields: tuple[Field, ...]
    opening: str = ""

    def opened(self, unique: int) -> "Form":
        """Mark this opening, and what each field holds at it.

        A phone shows a form as it first saw that `custom_id`, so no two openings may share one.
        """
        held = "".join(digest(field.value, _FIELD_MARK) for field in self.fields)
        return replace(self, opening=digest(unique, _OPENING_MARK) + held)

    def filled(self, values: Mapping[str, str]) -> "Form":
        names = {field.name for field in self.fields}
        if any(
            value and not value.isdecimal() and name not in names for name, value in values.items()
        ):
            raise OutOfDate(
                _("That form has changed, and no longer has a place for all that you typed.")
            )
        fields = (
            replace(field, value=values.get(field.name, field.value)) for field in self.fields
        )
        return replace(self, fields=tuple(fields))

    def merged(self, sent: Mapping[str, str], opening: str) -> dict[str, str]:
        """What an earlier opening of this form means now: an untouched field follows the game.

        If a field was changed both in that form and in the game, neither may silently win.
        """
        values = edited(sent, opening)
        held = _held_at(opening, sent)
        for field in self.fields:
            unchanged = held.get(field.name) in (None, digest(field.value, _FIELD_MARK))
            if values.setdefault(field.name, field.value) != field.value and not unchanged:
                raise OutOfDate(_changed_meanwhile(field))
        return values


def edited(sent: Mapping[str, str], opening: str) -> dict[str, str]:
    """The fields that were not sent back as the form came."""
    held = _held_at(opening, sent)
    return {
        name: typed for name, typed in sent.items() if digest(typed, _FIELD_MARK) != held.get(name)
    }


def _held_at(opening: str, names: Iterable[str]) -> dict[str, str]:
    starts = range(_OPENING_MARK, len(opening), _FIELD_MARK)
    return {name: opening[at : at + _FIELD_MARK] for name, at in zip(names, starts, strict=False)}


def _changed_meanwhile(field: Field) -> str:
    if not field.value:
        return _(
            "“{label}” has been changed or emptied since you opened that form.", label=field.label
        )
    chosen = (option.label for option in field.options if str(option.value) == field.value)
    return _(
        "“{label}” has changed since you opened that form, and sending yours again would "
        "replace it. It now reads:\n{value}",
        label=field.label,
        value=next(chosen, field.value),
    )


def as_typed(text: Text | None) -> str:
    """A text as a form's initial value. A companion's stock line is not offered for editing."""
    return "" if text is None or (isinstance(text, Narration) and text.is_stock) else text.text
