"""The base of every model, and the few operations that immutable tuples of them need."""

from collections.abc import Iterable
from typing import Annotated, Protocol, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field

Id = Annotated[int, Field(ge=0, le=10**9)]
Count = Annotated[int, Field(ge=0, le=10**9)]

NOBODY = 0
"""The player id of the clock, and of the author of a text that no player answers for."""


class Frozen(BaseModel):
    """An immutable value that refuses fields it does not know."""

    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    def but(self, **changes: object) -> Self:
        """Return a copy with some fields changed. Nothing is validated: see `invariants`."""
        return self.model_copy(update=changes)


class Identified(Protocol):
    @property
    def id(self) -> int: ...


Item = TypeVar("Item", bound=Identified)


def find(items: Iterable[Item], wanted: int | None) -> Item | None:
    for item in items:
        if item.id == wanted:
            return item
    return None


def put(items: tuple[Item, ...], new: Item) -> tuple[Item, ...]:
    """Replace the item that has this id where it stands, or else append it."""
    if find(items, new.id) is None:
        return (*items, new)
    return tuple(new if item.id == new.id else item for item in items)


def without(items: tuple[Item, ...], unwanted: int) -> tuple[Item, ...]:
    return tuple(item for item in items if item.id != unwanted)


def is_unset(value: object) -> bool:
    """For `exclude_if`, on fields that most entries do without."""
    return not value
