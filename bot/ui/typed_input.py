"""Numbers and spans of time, as people type them: in the language being spoken, or in English."""

import re

from babel.numbers import get_decimal_symbol
from babel.units import format_unit

from rules.actions.seats import WAITS
from rules.model import limits
from rules.model.names import loosely
from rules.model.phrases import ENGLISH, _, cached_by_language, listed, n_dice, speaking, spoken
from rules.model.refusals import BadText

_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 7 * 86400}
_SHORTEST = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}
_OF_EACH_PLURAL = (0, 1, 2, 3, 5, 11, 100)


def read_seconds(typed: str) -> int:
    """Read "90s", "2 minutes", "1h 30m", "1h30", "half an hour", or the name of a pace."""
    text = " ".join(typed.lower().split())
    for pace, wait in WAITS.items():
        if text.replace(" ", "-") == pace:
            return wait
    for language in (spoken.get(), ENGLISH):
        with speaking(language):
            if (seconds := _span_in(text)) is not None:
                return seconds
    if re.fullmatch(r"[\d., ]*", text):
        raise BadText(_("Give the wait with its unit, such as 90 seconds, 5 minutes or 2 days."))
    raise BadText(
        _(
            "I can’t read “{typed}” as a wait. Write a number in digits and then its unit, such "
            "as 90 seconds, 45 minutes or 2 days.",
            typed=typed[: limits.NAME],
        )
    )


def _span_in(text: str) -> int | None:
    units, point = _units(), get_decimal_symbol(spoken.get().locale)
    hours = "|".join(re.escape(word) for word in units if units[word] == _SECONDS["hour"])
    unit = "|".join(map(re.escape, sorted(units, key=len, reverse=True)))
    text = re.sub(rf"(\d ?(?:{hours})\.?) ?([0-5]\d)$", r"\1 \2m", _in_digits(text, unit))
    part = rf"(\d{{1,7}}(?:{re.escape(point)}\d{{1,3}}|\.\d\d?)?) ?({unit})\.?"
    counted = re.findall(part, text)
    # One pattern for the whole list would try every way of reading each of its parts.
    left_over = re.sub(rf"{part},? ?(?:{listed(['', '']).strip()} )?", "", text)
    if left_over or not counted:
        return None
    return round(sum(float(count.replace(point, ".")) * units[name] for count, name in counted))


def _in_digits(text: str, unit: str) -> str:
    # Translators: a half before a unit of time, as in “half an hour”. Bars part its forms.
    halves = _("half an|half a|a half|half")
    text = re.sub(rf"(^| )(?:{halves})[ '’-]?(?={unit})", r"\g<1>0.5 ", text)
    for number, forms in enumerate(number_words(), start=1):
        text = re.sub(rf"(^| |\D,)(?:{forms})(?:[ '’]|$)", rf"\g<1>{number} ", text)
    return text.rstrip()


def number_words() -> list[str]:
    """A pattern for each of 1 to 12."""
    # Translators: 1 to 12 before a unit of time, as in “an hour”. Bars part the forms of a number.
    return _("a|an|one two three four five six seven eight nine ten eleven twelve").split()


@cached_by_language
def _units() -> dict[str, int]:
    locale = spoken.get().locale
    named = {
        _words_of(format_unit(count, f"duration-{unit}", length, locale=locale)): seconds
        for unit, seconds in _SECONDS.items()
        for length in ("long", "short", "narrow")
        for count in _OF_EACH_PLURAL
    }
    # Translators: what else people type for a minute, between bars.
    named |= dict.fromkeys(_("min|mins").split("|"), _SECONDS["minute"])
    return _SHORTEST | {word[:3]: seconds for word, seconds in named.items()} | named


@cached_by_language
def dice_words() -> frozenset[str]:
    """The words for “die” and “dice”, in this language and in English."""
    return frozenset({_words_of(n_dice(count)) for count in _OF_EACH_PLURAL} | {"die", "dice"})


def _words_of(counted: str) -> str:
    return re.sub(r"[\d\s.]", "", counted.lower())


def read_number(typed: str) -> int:
    """Read "3", "+3" or "3 dice"."""
    found = re.fullmatch(r"([+-]?) ?(\d{1,9}) ?([^\W\d]*)\.?", typed.strip().replace("−", "-"))
    words = map(loosely, dice_words())
    if found is None or (found[3] and loosely(found[3]) not in words):
        raise BadText(_("“{typed}” is not a whole number, such as 2.", typed=typed))
    return int(found[1] + found[2])
