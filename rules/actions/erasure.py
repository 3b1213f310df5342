"""Forgetting a player: their seat, their character, and every text that they wrote."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from rules.actions.cleanup import end_character
from rules.actions.seats import unseat
from rules.actions.step import Action, KeepsUndo, Step
from rules.model.base import Frozen
from rules.model.state import Game
from rules.model.text import Name, Text

_FORGOTTEN_KEPT = 100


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
    return _blanking(value, lambda text: text.by in authors) if authors else value


def without_prose(game: Game, gone: Collection[Text]) -> Game:
    """A copy in which these are blank, as are last words that were cut from one of them."""

    def is_gone(text: Text) -> bool:
        ending = text.text.removeprefix("…").removeprefix("||")
        is_its_end = text.text != ending and any(old.text.endswith(ending) for old in gone)
        return not isinstance(text, Name) and (text in gone or is_its_end)

    cleaned: Game = _blanking(game, is_gone)
    return cleaned


def _blanking(value: Any, is_gone: Callable[[Text], bool]) -> Any:  # noqa: ANN401
    if isinstance(value, Text):
        return value.but(text="") if is_gone(value) else value
    if isinstance(value, Frozen):
        return value.but(**{name: _blanking(field, is_gone) for name, field in vars(value).items()})
    if isinstance(value, tuple):
        return tuple(_blanking(item, is_gone) for item in value)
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
        step.change(forgotten=(*step.game.forgotten, *sorted(authors))[-_FORGOTTEN_KEPT:])
        step.events = [erased(event, authors) for event in step.events]


class Enrol(KeepsUndo):
    """Give a player id to the author of a text that is about to come from another table."""

    needs_seat = False
    makes_present = False

    def apply(self, step: Step) -> None:
        pass
