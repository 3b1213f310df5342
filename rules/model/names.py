"""The forgiving match: names as people type them on phones."""

import difflib
import heapq
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol, TypeVar

from rules.model import limits
from rules.model.base import Identified, find
from rules.model.phrases import _, either, ngettext
from rules.model.refusals import BadText, NotFound, still_there
from rules.model.text import Name

_STRAIGHTEN = str.maketrans("‘’‚‛′ʼ´`“”„‟″–—‑", "''''''''\"\"\"\"\"---")
_IGNORED = re.compile(r"[\s\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
_LABEL_BONUS = re.compile(r"\(\+\d+\)\s*$")
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_STROKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_NAMES_SHOWN = 5
_LONGEST_FOLDED = 5 * limits.NAME
_NAMES_COMPARED, _LETTERS_COMPARED = 10, 40


class Named(Identified, Protocol):
    @property
    def name(self) -> Name: ...


Thing = TypeVar("Thing", bound=Named)


class IfMissing(NamedTuple):
    """What to say when an id is `gone`, and when the name that was `{typed}` is `unknown`."""

    gone: str
    unknown: str


def fold(name: str) -> str:
    """Reduce a name to what matters: not case, spacing, quote style or accent encoding."""
    return _folded(name[:_LONGEST_FOLDED])  # Normalizing a run of accents takes quadratic time.


@lru_cache(maxsize=4096)
def _folded(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name.translate(_STRAIGHTEN)).casefold()
    return unicodedata.normalize("NFKC", _IGNORED.sub("", plain))


@lru_cache(maxsize=4096)
def _unaccented(folded: str) -> str:
    """Strip Latin accents. Marks of other scripts tell words apart, and stay."""
    return unicodedata.normalize(
        "NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", folded))
    ).translate(_STROKES)


def loosely(text: str) -> str:
    return "".join(_unaccented(fold(word)) for word in text.split())


def same_words(one: str, other: str) -> bool:
    """Whether two names differ in no more than case, accents, spacing and punctuation."""
    first, second = (
        "".join(c for c in _unaccented(fold(name)) if unicodedata.category(c)[0] != "P")
        for name in (one, other)
    )
    return first == second != ""


def title(thing: Named) -> str:
    """The name to type for a thing, which an erased one has too."""
    return thing.name.text or _("(erased name {number})", number=thing.id)


def label(thing: Named, bonus: int) -> str:
    """A thing as a list of choices shows it. `match` understands this form."""
    return f"{title(thing)} (+{bonus})"


def match(things: Sequence[Thing], wanted: int | str, missing: IfMissing) -> Thing:
    """Find a thing by its id, its whole name, its label or a unique beginning."""
    if isinstance(wanted, int):
        return still_there(find(things, wanted), missing.gone)
    typed = wanted[: 2 * limits.NAME]
    by_name = {fold(title(thing)): thing for thing in things}
    key = fold(typed) if fold(typed) in by_name else fold(_LABEL_BONUS.sub("", typed))
    if key in by_name:
        return by_name[key]
    loose = _unaccented(key)
    begun = (
        [thing for name, thing in by_name.items() if _unaccented(name) == loose]
        or [thing for name, thing in by_name.items() if key and name.startswith(key)]
        or [t for name, t in by_name.items() if loose and _unaccented(name).startswith(loose)]
    )
    if len(begun) == 1:
        return begun[0]
    if begun:
        raise NotFound(
            _("“{typed}” could be {names}. Type more of the name.", typed=typed, names=_some(begun))
        )
    near = [by_name[name] for name in _nearest(key, by_name)]
    if near:
        hint = _("Did you mean {names}?", names=_some(near))
    elif things:
        hint = _("Choose from {names}.", names=_some(things))
    else:
        hint = _("There are none to choose from.")
    raise NotFound(_(missing.unknown, typed=typed), hint)


def suggest(things: Sequence[Thing], typed: str) -> list[Thing]:
    """The things that a half-typed name may mean, best first."""
    key = fold(_LABEL_BONUS.sub("", typed))
    loose = _unaccented(key)
    by_name = {fold(title(thing)): thing for thing in things}
    containing = sorted(
        (name for name in by_name if loose in _unaccented(name)),
        key=lambda name: (name != key, not _unaccented(name).startswith(loose)),
    )
    return [by_name[name] for name in containing or _nearest(key, by_name)]


def _nearest(typed: str, names: Iterable[str]) -> list[str]:
    """The closest names. difflib takes cubic time, so it gets only a few likely beginnings."""
    typed = typed[:_LETTERS_COMPARED]
    beginnings: dict[str, list[str]] = {}
    for name in names:
        beginnings.setdefault(name[:_LETTERS_COMPARED], []).append(name)
    likely = heapq.nlargest(
        _NAMES_COMPARED,
        beginnings,
        key=lambda each: (difflib.SequenceMatcher(None, typed, each).quick_ratio(), each),
    )
    return [name for each in difflib.get_close_matches(typed, likely) for name in beginnings[each]]


def check_unique(name: Name, among: Iterable[Named], refusal: str) -> None:
    """Refuse a name that is taken. `refusal` is a template, which may give that `{name}`."""
    for thing in among:
        if fold(title(thing)) == fold(name.text):
            raise BadText(_(refusal, name=thing.name))


def _some(things: Sequence[Named]) -> str:
    names = [_("“{name}”", name=title(thing)) for thing in things[:_NAMES_SHOWN]]
    if len(things) > _NAMES_SHOWN:
        names.append(ngettext("{count} more", "{count} more", len(things) - _NAMES_SHOWN))
    return either(names)
