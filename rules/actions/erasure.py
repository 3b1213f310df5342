"""Forgetting a player: their seat, their character, and every text that they wrote."""

from collections.abc import Collection, Iterator
from typing import Any

from rules.actions.cleanup import end_character
from rules.actions.seats import unseat
from rules.actions.step import Action, KeepsUndo, Step
from rules.model.base import Frozen
from rules.model.text import Text


def texts_in(value: object) -> Iterator[Text]:
    """Every free text in a model, however deep."""
    if isinstance(value, Text):
        yield value
    elif isinstance(value, Frozen):
        yield from texts_in(tuple(vars(value).values()))
    elif isinstance(value, tuple):
        for item in value:
            yield from texts_in(item)


def erased(value: Any, authors: Collection[int]) -> Any:  # noqa: ANN401
    """A copy of a model, in which the texts of these authors are blank."""
    if isinstance(value, Text):
        return value.but(text="") if value.by in authors else value
    if isinstance(value, Frozen):
        return value.but(**{name: erased(field, authors) for name, field in vars(value).items()})
    if isinstance(value, tuple):
        return tuple(erased(item, authors) for item in value)
    return value


class Forget(Action):
    """Leave for good, even as the GM. The store then erases the journal likewise."""

    needs_seat = False
    makes_present = False
    after_the_end = True

    def apply(self, step: Step) -> None:
        if step.game.character_of(step.by):
            end_character(step, step.by, "faded")
        if player := step.game.seated(step.by):
            unseat(step, player, "left")
        authors = step.game.selves(step.by)
        step.game = erased(step.game, authors)
        step.events = [erased(event, authors) for event in step.events]


class Enrol(KeepsUndo):
    """Give a player id to the author of a text that is about to come from another table."""

    needs_seat = False
    makes_present = False

    def apply(self, step: Step) -> None:
        pass
