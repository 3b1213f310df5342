"""What the story calls those whose names have been erased."""

from collections import defaultdict
from typing import Any, TypeVar, get_args

from rules.model import events, state
from rules.model.base import NOBODY, Frozen
from rules.model.phrases import N_, _
from rules.model.text import Name, Text

Model = TypeVar("Model", bound=Frozen)
Kind = tuple[str, str, str]
"""The stand-in's template for the first, the second and any later erased name."""

PLAYER: Kind = (
    N_("a former player"),
    N_("a second former player"),
    N_("a former player ({number})"),
)
_KNIGHT: Kind = (
    N_("a forgotten knight"),
    N_("a second forgotten knight"),
    N_("a forgotten knight ({number})"),
)
_CHARACTER: Kind = (
    N_("a forgotten character"),
    N_("a second forgotten character"),
    N_("a forgotten character ({number})"),
)
_NEMESIS: Kind = (
    N_("a forgotten Nemesis"),
    N_("a second forgotten Nemesis"),
    N_("a forgotten Nemesis ({number})"),
)
_UNTITLED = N_("an untitled game")
_UNNUMBERED: dict[tuple[type[Frozen], str], str] = {
    (state.Game, "name"): _UNTITLED,
    (state.Trait, "name"): N_("a forgotten Trait"),
    (events.NemesisChanged, "ally"): N_("another Nemesis"),
    (events.WordCame, "table"): N_("another table"),
}


class StandIn(Name):
    """A replacement for an erased name. `str` capitalises it, and formatting does not."""

    def __str__(self) -> str:
        return self.text[:1].upper() + self.text[1:]

    def __format__(self, spec: str) -> str:
        return self.text


def stand_in(kind: Kind, number: int = 1) -> StandIn:
    return StandIn(text=_(kind[min(number, len(kind)) - 1], number=number), by=NOBODY)


def title_of(game: state.Game) -> Name:
    return game.name if game.name.text else StandIn(text=_(_UNTITLED), by=NOBODY)


def is_told(text: object) -> bool:
    """Whether `text` holds a player's words, and is neither blank nor a stand-in."""
    return isinstance(text, Text) and bool(text.text) and not isinstance(text, StandIn)


class StandIns:
    """Copies models for reading. An erased name gets a stand-in, and an erased option is unset.

    Stand-ins are numbered as they are first met, so one instance serves one book.
    """

    def __init__(self, game: state.Game) -> None:
        self._character = _CHARACTER if game.ruleset.has_gm else _KNIGHT
        self._numbers: defaultdict[Kind, dict[int, int]] = defaultdict(dict)
        self._named_by: dict[int, StandIn] = {}

    def filled(self, model: Model) -> Model:
        """A copy with stand-ins. Searching the JSON skips most entries faster than a walk."""
        return self._copy(model) if '"text":""' in model.model_dump_json() else model

    def character(self, name: Name) -> Name:
        """A character's name that has no id. If erased, it is its author's latest stand-in."""
        return name if name.text else self._named_by.get(name.by) or stand_in(self._character)

    def _copy(self, model: Model) -> Model:
        if _is_of_a_draft(model):
            return model
        return model.but(**{name: self._value(model, name, v) for name, v in vars(model).items()})

    def _value(self, owner: Frozen, field: str, value: Any) -> Any:  # noqa: ANN401
        if isinstance(value, tuple):
            return tuple(self._value(owner, field, item) for item in value)
        if not isinstance(value, Text):
            return self._copy(value) if isinstance(value, Frozen) else value
        if value.text:
            return value
        if isinstance(value, Name) and (name := self._name(owner, field, value)):
            return name
        # A required text, or one of several, keeps its place. Whoever shows it passes over it.
        return None if _may_be_unset(owner, field) else value

    def _name(self, owner: Frozen, field: str, blank: Name) -> Name | None:
        match owner, field:
            case (state.Who(character=key) | state.Character(id=key), "name"):
                self._named_by[blank.by] = self._numbered(self._character, key)
                return self._named_by[blank.by]
            case (events.Adjusted(nemesis=None), "name") | (_, "victor"):
                return self.character(blank)
            case (state.Nemesis(id=key) | state.Foe(id=key), "name"):
                return self._numbered(_NEMESIS, key)
            case (events.NemesisChanged() | events.WordCame() | events.Adjusted() as event, "name"):
                return self._numbered(_NEMESIS, event.nemesis or 0)
            case _:
                phrase = _UNNUMBERED.get((type(owner), field))
                return StandIn(text=_(phrase), by=NOBODY) if phrase else None

    def _numbered(self, kind: Kind, key: int) -> StandIn:
        numbers = self._numbers[kind]
        return stand_in(kind, numbers.setdefault(key, len(numbers) + 1))


def _is_of_a_draft(model: Frozen) -> bool:
    """Drafts are not in the story, so they must not use up a stand-in's number."""
    is_draft = isinstance(model, state.Character) and model.draft
    return is_draft or isinstance(model, events.DraftChanged | events.Heard)


def _may_be_unset(owner: Frozen, field: str) -> bool:
    return type(None) in get_args(type(owner).model_fields[field].annotation)
