"""What players read: whole sentences with named placeholders, marked so that gettext finds them.

They come out in the language that is being spoken, which is English unless a caller has chosen
another. No rule depends on which it is.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache, wraps
from gettext import NullTranslations
from string import Formatter
from typing import Any, Literal, ParamSpec, TypeVar

from babel import Locale
from babel.dates import format_date, format_time
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent
from babel.units import format_unit

LanguageCode = Literal["en", "de", "fr", "it", "pt-BR"]
Given = ParamSpec("Given")
Made = TypeVar("Made")

TIMESTAMP = re.compile(r"<t:(-?[0-9]{1,13})(?::([tTdDfFsSR]))?>")

_UNITS = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}


@dataclass(frozen=True, eq=False)
class Language:
    code: LanguageCode
    locale: Locale
    catalog: NullTranslations


ENGLISH = Language("en", Locale("en", "GB"), NullTranslations())

spoken: ContextVar[Language] = ContextVar("spoken", default=ENGLISH)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    earlier = spoken.set(language)
    try:
        yield
    finally:
        spoken.reset(earlier)


def cached_by_language(make: Callable[Given, Made]) -> Callable[Given, Made]:
    """Cache a function whose result depends on the language spoken. Give it no player's text."""
    cached: Callable[..., Made] = lru_cache(maxsize=512)(
        lambda _language, *given, **named: make(*given, **named)
    )

    @wraps(make)
    def as_spoken(*given: Given.args, **named: Given.kwargs) -> Made:
        return cached(spoken.get(), *given, **named)

    return as_spoken


class Phrase(str):
    """A sentence, which remembers how it was made, so that it can be taken apart or said again."""

    template: str
    values: Mapping[str, object]
    recipe: tuple[Callable[..., "Phrase"], *tuple[Any, ...]]


def _(template: str, /, **values: object) -> Phrase:
    return _made(spoken.get().catalog.gettext(template), values, (_, template))


def ngettext(one: str, many: str, number: int, /, **values: object) -> Phrase:
    """Translate the singular or the plural for a number. Either may name it as `{count}`."""
    template = spoken.get().catalog.ngettext(one, many, number)
    return _made(template, values | {"count": number}, (ngettext, one, many, number))


def N_(template: str) -> str:  # noqa: N802 (gettext's own name)
    """Mark a template that is filled in later."""
    return template


def said_again(sentence: Any) -> Any:  # noqa: ANN401
    """Translate a phrase again, into the current language. Other values come back as they are."""
    if not isinstance(sentence, Phrase):
        return sentence
    make, *arguments = sentence.recipe
    return make(*arguments, **{name: said_again(value) for name, value in sentence.values.items()})


def _made(template: str, values: Mapping[str, object], recipe: Any) -> Phrase:  # noqa: ANN401
    has_figures = ":," in template or ":." in template
    phrase = Phrase(
        _Figures().vformat(template, (), values) if has_figures else template.format_map(values)
    )
    phrase.template, phrase.values, phrase.recipe = template, values, recipe
    return phrase


class _Figures(Formatter):
    def format_field(self, value: Any, spec: str) -> str:  # noqa: ANN401
        return figure(value, spec) if isinstance(value, int | float) else format(value, spec)


def figure(number: float, spec: str) -> str:
    """A number as this language writes it. `spec` is Python's: `,`, `.1f` or `.0%`, say."""
    if not spec:
        return str(number)
    locale, places = spoken.get().locale, int("".join(re.findall(r"\d", spec)) or 0)
    digits = ("#,##0" if "," in spec else "0") + ("." + "0" * places if places else "")
    if spec.endswith("%"):
        pattern = locale.percent_formats[None].pattern.replace("#,##0", digits)
        return format_percent(number, pattern, locale)
    return format_decimal(number, digits, locale)


def joined(items: Iterable[object], between: str = " ") -> Phrase:
    """Sentences or labels side by side. Those that are `None` or empty are left out."""
    return _side_by_side(between, **_named(item for item in items if item not in (None, "")))


def listed(items: Iterable[object]) -> Phrase:
    return _list("standard", **_named(items))


def labelled(label: object, value: object) -> Phrase:
    return _("{label}: {value}", label=label, value=value)


def either(items: Iterable[object]) -> Phrase:
    return _list("or", **_named(items))


def _named(items: Iterable[object]) -> dict[str, object]:
    return {f"item{number}": item for number, item in enumerate(items)}


def _side_by_side(between: str, /, **items: object) -> Phrase:
    return _made(between.join([f"{{{name}}}" for name in items]), items, (_side_by_side, between))


def _list(style: Literal["standard", "or"], /, **items: object) -> Phrase:
    return _made(_list_template(style, len(items)), items, (_list, style))


@cached_by_language
def _list_template(style: Literal["standard", "or"], length: int) -> str:
    return format_list([f"{{item{n}}}" for n in range(length)], style, spoken.get().locale)


def n_dice(count: int) -> Phrase:
    return ngettext("{count:,} die", "{count:,} dice", count)


def duration(seconds: int) -> Phrase:
    """Name a span exactly, such as "2 minutes", "24 hours" or "1 hour 30 minutes"."""
    parts, left = [], seconds
    for unit, length in _UNITS.items():
        if left >= length and (unit != "day" or seconds >= 2 * length):
            count, left = divmod(left, length)
            parts.append(format_unit(count, f"duration-{unit}", locale=spoken.get().locale))
    return _made(" ".join(parts), {}, (duration, seconds))


def with_dates(text: str) -> str:
    """Write out each chat timestamp, such as `<t:1798761600:F>`. No reader's time zone is known."""
    return TIMESTAMP.sub(_written_out, text) if "<t:" in text else text


def _written_out(timestamp: re.Match[str]) -> str:
    try:
        moment = datetime.fromtimestamp(0, UTC) + timedelta(seconds=int(timestamp[1]))
    except OverflowError:
        return timestamp[0]
    style, locale = timestamp[2], spoken.get().locale
    day = format_date(moment, "full" if style == "F" else "long", locale)
    time = format_time(moment, "medium" if style in ("T", "S") else "short", UTC, locale) + " UTC"
    return {"d": day, "D": day, "t": time, "T": time}.get(style, f"{day}, {time}")
