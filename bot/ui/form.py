"""A form as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.ui.card import Option
from bot.ui.controls import Control
from rules.model import limits
from rules.model.phrases import _
from rules.model.refusals import OutOfDate
from rules.model.text import Text

LONGEST_FIELD = 4000
LONGEST_TITLE = 45


@dataclass(frozen=True)
class Field:
    """A text box, or a menu if it has options."""

    name: str
    label: str
    limit: int = limits.NAME
    value: str = ""
    hint: str = ""
    required: bool = False
    options: tuple[Option, ...] = ()


@dataclass(frozen=True)
class Form:
    title: str
    control: Control
    fields: tuple[Field, ...]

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


def as_typed(text: Text | None) -> str:
    return text.text if text else ""
