"""The ways in which people write a Bonus beside a name, and the signs that one was misread."""

import re
from typing import NamedTuple

from bot.ui.typed_input import dice_words, number_words
from rules.model.phrases import cached_by_language

_SIGNS = str.maketrans("＋﹢➕（）：，；−–—", "+++():,;---")
_BEFORE_A_BONUS = r"(?P<name>.*?)(?<![\s:,;=-])[\s:,;=-]*"
_NEVER_A_BONUS = re.compile(
    r"\d{3,}|\d+(?:st|nd|rd|th|e|er|re|[èe]me|ère|[ºª°])(?!\w)|(?<=[A-Za-z])\d+(?=[A-Za-z])"
)
_NUMBER = re.compile(r"[\d²³¹⁴-⁹①-⑳❶-➓¼-¾]|[●○★☆⭐]{2}")
_LOOSE_END = re.compile(r"\+$|^[^:]*:$|(?<!\w)\+\w|^\d[\d.,]*$|~~")
_LISTING = re.compile(r"[,;、] ?\S| [/+] |(?: - [^-]+){2}|(?:[/·•][^/·•]+){2}")
_NUMBER_THEN_MORE = re.compile(r"(?<!\d)\d{1,2} ?[,;/] ?[^\W\d]")


class Found(NamedTuple):
    name: str
    bonus: int
    has_plus: bool


class _Patterns(NamedTuple):
    whole: tuple[re.Pattern[str], ...]
    anywhere: re.Pattern[str]
    before_the_next: re.Pattern[str]
    spelt_out: re.Pattern[str]


@cached_by_language
def _patterns() -> _Patterns:
    dice = rf"\s?(?:d6?|w6|{'|'.join(map(re.escape, sorted(dice_words())))})\b"
    number = r"(?<!\d)\d{1,3}(?!\d)"
    plus = rf"[(\[]?\s?\+\s?{number}(?:{dice})?\s?[)\]]?"
    counted = rf"(?<![^\s:=]){number}{dice}|(?<!\S)x{number}|×\s?{number}"
    bracketed = rf"[(\[][x×]?{number}(?:{dice})?[)\]]"
    any_form = rf"{plus}|{bracketed}|(?:=|(?<!\d):)\s?{number}(?:{dice})?|{counted}"
    word = rf"\b(?:{'|'.join(number_words())})"
    whole = (
        rf"{_BEFORE_A_BONUS}(?P<bonus>{plus})[.,;]?",
        rf"(?P<bonus>{plus})(?:[\s:,;-]+|(?<=[)\]]))(?P<name>.+)",
        rf"{_BEFORE_A_BONUS}(?P<bonus>{any_form})[.,;]?",
    )
    return _Patterns(
        tuple(re.compile(form, re.IGNORECASE) for form in whole),
        re.compile(any_form, re.IGNORECASE),
        re.compile(rf"(?:{any_form})\s?(?P<gap>[,;/]\s?)(?=[^\s/])", re.IGNORECASE),
        re.compile(rf"(?:{word} {dice}|(?:[:+(]|plus) ?{word})\W?$", re.IGNORECASE),
    )


def find_bonus(part: str) -> Found | None:
    signed = part.translate(_SIGNS)
    for form in _patterns().whole if re.search(r"\d", part) else ():
        if found := form.fullmatch(signed):
            name = part[found.start("name") : found.end("name")].strip()
            return Found(name, int(re.findall(r"\d+", found["bonus"])[0]), "+" in found["bonus"])
    return None


def split_after_bonuses(line: str) -> list[str]:
    """Split `Sword +2, Horse +1`, but never a name that merely holds a comma."""
    parts, start = [], 0
    if re.search(r"\d", line):
        for found in _patterns().before_the_next.finditer(line.translate(_SIGNS)):
            if found.start() > start:
                parts.append(line[start : found.start("gap")].strip())
                start = found.end()
    return [*parts, line[start:]]


def holds_a_bonus(name: str) -> bool:
    """Whether a name has a Bonus inside it, as in `Sword (2) Horse` or `Sword 2, Horse`."""
    signed = name.translate(_SIGNS)
    return bool(
        re.search(r"\d", name)
        and (_patterns().anywhere.search(signed) or _NUMBER_THEN_MORE.search(signed))
    )


def may_hold_a_bonus(name: str) -> bool:
    """Whether a name has any number other than an ordinal, a year or digits in a word."""
    signed = name.translate(_SIGNS)
    return bool(
        _NUMBER.search(_NEVER_A_BONUS.sub("", signed))
        or _LOOSE_END.search(signed)
        or _patterns().spelt_out.search(signed)
    )


def separators_in(name: str) -> int:
    return len(_LISTING.findall(name.translate(_SIGNS)))
