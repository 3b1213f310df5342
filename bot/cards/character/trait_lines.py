"""The Trait lines of the character form, as people really type them."""

import re
from collections.abc import Iterable, Sequence

from bot.ui.typed_input import dice_words
from rules.model import limits
from rules.model.names import fold, title
from rules.model.phrases import _, spoken
from rules.model.refusals import BadText
from rules.model.state import Foe, Trait

_SIGNS = str.maketrans("＋﹢➕（）：，；−–—", "+++():,;---")
_BULLET = re.compile(r"^(?:[•·◦▪‣]\s*|[-*–—>]\s+|-(?=[^\W\d])|\d{1,2}[.)]\s+)")
_UNSEEN = r"[\ufeff\u200b\u200e\u200f\ufe0f]"
_INVISIBLE = re.compile(rf"(?<!{_UNSEEN}){_UNSEEN}+(?=[\s\d+]|$)|^[\ufeff\u200b]+")
_BONUS = r"[(\[]?\s?\+\s?(?P<bonus>\d{1,3})(?:\s?d6?\b)?\s?[)\]]?"
_FORMS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<name>.*?)(?<![\s:,;=-])[\s:,;=-]*{_BONUS}[.,;]?",
        rf"{_BONUS}(?:[\s:,;-]+|(?<=[)\]]))(?P<name>.+?)",
        r"(?P<name>.+?)\s?[(\[](?P<bonus>\d{1,3})[)\]][.,;]?",
        r"(?P<name>.+?)\s?(?:=|(?<!\d):)\s?(?P<bonus>\d{1,3})[.,;]?",
    )
]
_NEXT_TRAIT = re.compile(
    r"(?:\+\s?\d{1,3}[)\]]?|[(\[]\d{1,3}[)\]]|(?:=|(?<!\d):)\s?\d{1,3})\s?(?P<gap>[,;/]\s?)(?=\S)"
)
_SEPARATOR = re.compile(r"[,;、]")
_DOUBTFUL = re.compile(r"(?:^|[\s,])-?\d{1,2}\+?[.,;]?$|\w-\d$|\+\s?\d|\+$|\(-\d+\)$|:$")
_LONGEST_LINE = 5 * limits.NAME


def write_trait_lines(traits: Iterable[Trait | Foe]) -> str:
    return "\n".join(f"{title(trait)} +{trait.bonus}" for trait in traits)


def read_trait_lines(
    text: str, known: Sequence[Trait] = (), heading: str = ""
) -> tuple[tuple[str, int], ...]:
    """Read one Trait a line, such as `Driven by love +3`. The `known` names are taken as given."""
    names = {title(trait) for trait in known}
    traits, whole = [], text.strip()
    for number, typed in enumerate(text.splitlines(), start=1):
        name, _plus, bonus = typed.strip().rpartition(" +")
        if name in names and bonus.isdecimal() and len(bonus) <= 3:
            traits.append((name, int(bonus)))
            continue
        line = _BULLET.sub("", _tidied(typed))
        if len(line) > _LONGEST_LINE:
            raise BadText(
                _(
                    "Trait line {number} is too long: a name has {limit} characters.",
                    number=number,
                    limit=limits.NAME,
                )
            )
        parts = [
            part
            for part in _split(_without_heading(line, heading or _("Traits")))
            if part.strip("-*•")
        ]
        is_a_list = len(parts) > 1
        for part in parts:
            _check_is_one(part, number, is_a_list=is_a_list, is_all=part == whole)
            traits.append(_read(part, number))
    return tuple(traits)


def read_name_and_bonus(typed: str, bonus: int | None, default: int = 0) -> tuple[str, int]:
    """One name, which may have been typed with its Bonus, as in `Archery +2`."""
    line = _tidied(typed[:_LONGEST_LINE])
    if len(_split(line)) > 1:
        raise BadText(_("“{typed}” looks like a list. Give one at a time.", typed=line))
    is_plain = bonus is not None and "+" not in line.translate(_SIGNS)
    found = None if is_plain else _with_bonus(line)
    if found is None:
        return typed, default if bonus is None else bonus
    if bonus not in (None, found[1]):
        raise BadText(
            _(
                "“{typed}” says +{typed_bonus}, but the Bonus is +{bonus}. Give the name alone.",
                typed=line,
                typed_bonus=found[1],
                bonus=bonus,
            )
        )
    return found


def _tidied(typed: str) -> str:
    line = " ".join(_INVISIBLE.sub("", typed).split())
    dice = "|".join(map(re.escape, dice_words(spoken.get())))
    return re.sub(rf"(?i)([+＋] ?\d{{1,3}}) ?(?:{dice})\b(?=[\s)\].,;]*$|[)\]]?[,;/])", r"\1", line)


def _without_heading(line: str, word: str) -> str:
    """A sheet that is pasted in begins with the word that the form has above it."""
    heading, _colon, rest = line.replace("：", ":").partition(":")
    is_heading = fold(heading.strip("#*_ ")) in (fold(word), fold(_("Trait")))
    return line[len(line) - len(rest) :].strip("*_ ") if is_heading else line


def _check_is_one(part: str, number: int, *, is_a_list: bool, is_all: bool) -> None:
    found = _with_bonus(part)
    separators = len(
        _SEPARATOR.findall((found[0] if found else part.rstrip(",;")).translate(_SIGNS))
    )
    if separators and (is_a_list or (not found and (is_all or separators > 1))):
        raise BadText(
            _(
                "I can’t tell whether “{part}”, on Trait line {number}, is one Trait or several. "
                "Give each a line of its own, ending in its Bonus or in +0.",
                number=number,
                part=part,
            )
        )


def _split(line: str) -> list[str]:
    """Split `Sword +2, Horse +1`, but never a name that merely holds a comma."""
    parts, start = [], 0
    for found in _NEXT_TRAIT.finditer(line.translate(_SIGNS)):
        if found.start() > start + 1:
            parts.append(line[start : found.start("gap")].strip())
            start = found.end()
    return [*parts, line[start:]]


def _with_bonus(part: str) -> tuple[str, int] | None:
    signed = part.translate(_SIGNS)
    for form in _FORMS:
        if (found := form.fullmatch(signed)) and not re.search(r"\+\s?\d", found["name"]):
            return part[found.start("name") : found.end("name")].strip(), int(found["bonus"])
    return None


def _read(part: str, number: int) -> tuple[str, int]:
    if found := _with_bonus(part):
        if not found[0]:
            raise BadText(_("Trait line {number} has a Bonus but no name.", number=number))
        return found
    if _DOUBTFUL.search(part.translate(_SIGNS)):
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
