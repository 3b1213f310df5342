"""The Trait lines of the character form, as people really type them."""

import re
from collections.abc import Iterable, Sequence

from rules.model import limits
from rules.model.names import title
from rules.model.phrases import _
from rules.model.refusals import BadText
from rules.model.state import Trait

_SIGNS = str.maketrans("＋﹢➕（）：，；−–—", "+++():,;---")
_BULLET = re.compile(r"^(?:[•·◦▪‣]\s*|[-*–—>]\s+|-(?=[^\W\d])|\d{1,2}[.)]\s+)")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\ufe0f]+(?=[\\s\\d+]|$)|^[\ufeff\u200b]+")
_BONUS = r"[(\[]?\s?\+\s?(?P<bonus>\d{1,3})(?:\s?(?:d6?|dice|die)\b)?\s?[)\]]?"
_FORMS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<name>.*?)[\s:,;=-]*{_BONUS}[.,;]?",
        rf"{_BONUS}(?:[\s:,;-]+|(?<=[)\]]))(?P<name>.+?)",
        r"(?P<name>.+?)\s?[(\[](?P<bonus>\d{1,3})[)\]][.,;]?",
        r"(?P<name>.+?)\s?(?:=|(?<!\d):)\s?(?P<bonus>\d{1,3})[.,;]?",
    )
]
_NEXT_TRAIT = re.compile(r"\+\s?\d{1,3}[)\]]?\s?(?P<gap>[,;/]\s?)(?=\S)")
_DOUBTFUL = re.compile(r"(?:^|[\s,])-?\d{1,2}\+?[.,;]?$|\w-\d$|\+\s?\d|\+$|\(-\d+\)$")
_LONGEST_LINE = 5 * limits.NAME


def write_trait_lines(traits: Iterable[Trait]) -> str:
    return "\n".join(f"{title(trait)} +{trait.bonus}" for trait in traits)


def read_trait_lines(text: str, known: Sequence[Trait] = ()) -> tuple[tuple[str, int], ...]:
    """Read one Trait a line, such as `Driven by love +3`. The `known` names are taken as given."""
    names = {title(trait) for trait in known}
    traits = []
    for number, typed in enumerate(text.splitlines(), start=1):
        name, _plus, bonus = typed.strip().rpartition(" +")
        if name in names and bonus.isdecimal() and len(bonus) <= 3:
            traits.append((name, int(bonus)))
            continue
        line = _BULLET.sub("", " ".join(_INVISIBLE.sub("", typed).split()))
        if len(line) > _LONGEST_LINE:
            raise BadText(
                _(
                    "Trait line {number} is too long: a name has {limit} characters.",
                    number=number,
                    limit=limits.NAME,
                )
            )
        traits.extend(_read(part, number) for part in _split(line) if part.strip("-*•"))
    return tuple(traits)


def _split(line: str) -> list[str]:
    """Split `Sword +2, Horse +1`, but never a name that merely holds a comma."""
    parts, start = [], 0
    for found in _NEXT_TRAIT.finditer(line.translate(_SIGNS)):
        if found.start() > start + 1:
            parts.append(line[start : found.start("gap")].strip())
            start = found.end()
    return [*parts, line[start:]]


def _read(part: str, number: int) -> tuple[str, int]:
    signed = part.translate(_SIGNS)
    for form in _FORMS:
        if found := form.fullmatch(signed):
            name = part[found.start("name") : found.end("name")].strip()
            if not name:
                raise BadText(_("Trait line {number} has a Bonus but no name.", number=number))
            if not re.search(r"\+\s?\d", found["name"]):
                return name, int(found["bonus"])
    if _DOUBTFUL.search(signed):
        raise BadText(
            _(
                "I can’t tell the Bonus on Trait line {number}, “{part}”. Write one Trait a "
                "line, ending in a Bonus such as +2, or in +0 if the number is part of the "
                "name.",
                number=number,
                part=part,
            )
        )
    return part, 0
