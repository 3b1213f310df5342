"""Forgetting a player: their seat, their character, and every text that they wrote."""

from collections.abc import Collection, Iterator
from typing import Any

from rules.actions.cleanup import end_character
from rules.actions.narration import remembering_words
from rules.actions.seats import unseat
from rules.actions.step import Action, KeepsUndo, Step
from rules.model.base import Frozen, find, put
from rules.model.events import CharacterChanged, Event, Narrated, Noted
from rules.model.state import Game, Moment, Player
from rules.model.text import Text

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
    if not authors:
        return value
    if isinstance(value, Text):
        return value.but(text="") if value.by in authors else value
    if isinstance(value, Frozen):
        return value.but(**{name: erased(field, authors) for name, field in vars(value).items()})
    if isinstance(value, tuple):
        return tuple(erased(item, authors) for item in value)
    return value


def corrected(past: Game, correction: Event, now: Game) -> Game:
    """A game as it was, but with the words that a later correction has left."""
    match correction:
        case CharacterChanged():
            seats = ("players", "departed", "unclaimed")
            return past.but(**{s: _with_story(getattr(past, s), correction) for s in seats})
        case Narrated(result=number) | Noted(result=int(number)) if told := now.tellable(number):
            listing = "moments" if isinstance(told, Moment) else "results"
            if was := past.tellable(number):
                as_then = told.but(has_expired=was.has_expired, place=was.place)
                past = past.but(**{listing: put(getattr(past, listing), as_then)})
            if isinstance(told, Moment):
                for kept in ("nemeses", "fallen", "shelved"):
                    nemeses = tuple(remembering_words(each, told) for each in getattr(past, kept))
                    past = past.but(**{kept: nemeses})
            return past
        case Noted(note=note) if scene := find(past.scenes, correction.scene):
            return past.but(scenes=put(past.scenes, scene.but(opening=note if note.text else None)))
        case _:
            return past


def _with_story(players: tuple[Player, ...], changed: CharacterChanged) -> tuple[Player, ...]:
    player, now = find(players, changed.player), changed.character
    if player and (was := player.character) and was.id == now.id:
        return put(players, player.but(character=was.but(story=now.story, portrait=now.portrait)))
    return players


class Forget(Action):
    """Leave for good, even as the GM. The store then erases the journal likewise."""

    needs_seat = False
    makes_present = False
    after_the_end = True

    def apply(self, step: Step) -> None:
        if step.game.character_of(step.by):
            end_character(step, step.by, "faded")
        if player := find(step.game.players_and_host, step.by):
            unseat(step, player, "left")
        authors = step.game.selves(step.by)
        step.game = erased(step.game, authors)
        step.change(forgotten=(*step.game.forgotten, *sorted(authors))[-_FORGOTTEN_KEPT:])
        step.events = [erased(event, authors) for event in step.events]
        step.thread = erased(step.thread, authors)


class Enrol(KeepsUndo):
    """Give a player id to the author of a text that is about to come from another table."""

    needs_seat = False
    makes_present = False

    def apply(self, step: Step) -> None:
        pass
