"""The forgiving match: names as people type them on phones."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Protocol, TypeVar

from rules.model import limits
from rules.model.base import find
from rules.model.refusals import BadText, NotFound, OutOfDate
from rules.model.text import Name
from rules.model.words import listed

_STRAIGHTEN = str.maketrans("‘’‚‛′ʼ´`“”„‟″–—‑", "''''''''\"\"\"\"\"---")
_IGNORED = re.compile(r"[\s\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
_LABEL_BONUS = re.compile(r"\s*\(\+\d+\)\s*$")
_NAMES_SHOWN = 5


class Named(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def name(self) -> Name: ...


Thing = TypeVar("Thing", bound=Named)


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Reduce a name to what matters: not case, spacing, quote style or accent encoding."""
    plain = unicodedata.normalize("NFKC", name.translate(_STRAIGHTEN)).casefold()
    return unicodedata.normalize("NFKC", _IGNORED.sub("", plain))


def title(thing: Named) -> str:
    """The name to type for a thing, which an erased one has too."""
    return thing.name.text or f"(erased {thing.id})"


def label(thing: Named, bonus: int) -> str:
    """A thing as a list of choices shows it. `match` understands this form."""
    return f"{title(thing)} (+{bonus})"


def match(things: Sequence[Thing], wanted: int | str, what: str) -> Thing:
    """Find a thing by its id, its whole name, its label or a unique beginning."""
    if isinstance(wanted, int):
        if (found := find(things, wanted)) is None:
            raise OutOfDate(f"That {what} is no longer there.")
        return found
    typed = wanted[: 2 * limits.NAME]
    by_name = {fold(title(thing)): thing for thing in things}
    key = fold(typed) if fold(typed) in by_name else fold(_LABEL_BONUS.sub("", typed))
    if key in by_name:
        return by_name[key]
    begun = [thing for name, thing in by_name.items() if key and name.startswith(key)]
    if len(begun) == 1:
        return begun[0]
    if begun:
        raise NotFound(f"“{typed}” could be {_some(begun)}. Type more of the name.")
    near = [by_name[name] for name in difflib.get_close_matches(key, by_name)]
    if near:
        hint = f"Did you mean {_some(near)}?"
    else:
        hint = f"Choose from {_some(things)}." if things else "There are none to choose from."
    raise NotFound(f"No {what} is called “{typed}”. {hint}")


def suggest(things: Sequence[Thing], typed: str) -> list[Thing]:
    """The things that a half-typed name may mean, best first."""
    key = fold(_LABEL_BONUS.sub("", typed))
    by_name = {fold(title(thing)): thing for thing in things}
    containing = sorted(
        (name for name in by_name if key in name),
        key=lambda name: (name != key, not name.startswith(key)),
    )
    return [by_name[name] for name in containing or difflib.get_close_matches(key, by_name)]


def check_unique(name: Name, among: Iterable[Named], what: str) -> None:
    for thing in among:
        if fold(title(thing)) == fold(name.text):
            raise BadText(f"There is already a {what} called “{thing.name}”. Choose another name.")


def _some(things: Sequence[Named]) -> str:
    names = [f"“{title(thing)}”" for thing in things[:_NAMES_SHOWN]]
    if len(things) > _NAMES_SHOWN:
        names.append(f"{len(things) - _NAMES_SHOWN} more")
    return listed(names, "or")
