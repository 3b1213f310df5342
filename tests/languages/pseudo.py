"""English in Cyrillic letters: any Latin word on the screen has missed its translation."""

import re
import string
from contextlib import contextmanager
from importlib import resources

from babel import Locale
from babel.messages import Catalog

import bot.locales
from bot.lore.knights import knights
from scripts import catalogs
from tests.evening import Tongue

_CYRILLIC = "абцдефгхижклмнопщрстувшчыз"
_TO = str.maketrans(string.ascii_letters, _CYRILLIC + _CYRILLIC.upper())
_BACK = {cyrillic: latin for latin, cyrillic in _TO.items()}
_NAMES = (
    "Ann",
    "Bo",
    "Cy",
    "Di",
    "Poolaris",
    "The Pool",
    "Anti-Pool",
    "The Questing Beast",
    *(knight.name for knight in knights()),
)
_NO_LANGUAGE = re.compile(
    rf"(\{{[^{{}}]*\}}|`\w+`: \*\*[a-zA-Z-]+\*\*|`\w+`: [a-z]+ → [a-z]+|`[^`]*`|<[^<>]*>|&\w+;|(?:https?|attachment)://[^\s)]+"
    rf"|(?<![A-Za-z])(?:{'|'.join(_NAMES)})(?![A-Za-z]))"
)
"""Placeholders, settings, commands, tags and mentions, addresses, and names."""
_CHOSEN = {"choice", "format", "language", "pace", "pings", "rules", "topic", "wait", "kind"}
_SHOWN = {"content", "label", "placeholder", "description", "title"}


def disguised(english):
    parts = _NO_LANGUAGE.split(english)
    return "".join(part if n % 2 else part.translate(_TO) for n, part in enumerate(parts))


def english_in(text):
    return set(re.findall("[A-Za-z]{2,}", _NO_LANGUAGE.sub(" ", text.replace("\\", ""))))


def texts_in(payload):
    if isinstance(payload, dict):
        for key, value in payload.items():
            yield from [value] if key in _SHOWN and isinstance(value, str) else texts_in(value)
    elif isinstance(payload, list):
        for value in payload:
            yield from texts_in(value)


class Pseudo(Tongue):
    code = "de"

    def read(self, shown):
        return _with_each_text(shown, lambda text: text.translate(_BACK))

    def type(self, english):
        if isinstance(english, dict):
            return {k: v if k in _CHOSEN else self.type(v) for k, v in english.items()}
        return disguised(english) if isinstance(english, str) else english


def _with_each_text(value, change):
    if isinstance(value, dict):
        return {key: _with_each_text(inner, change) for key, inner in value.items()}
    if isinstance(value, list):
        return [_with_each_text(inner, change) for inner in value]
    return change(value) if isinstance(value, str) else value


def compile_into(folder):
    """As Bulgarian, so that Babel's own words are Cyrillic too."""
    catalog = Catalog(Locale("bg"), fuzzy=False)
    for message in filter(lambda message: message.id, catalogs.template()):
        forms = tuple(map(disguised, message.id)) if message.pluralizable else disguised(message.id)
        catalog.add(message.id, forms)
    catalogs.write(catalog, catalogs.path_of(Pseudo.code, folder))


@contextmanager
def in_place_of_german(folder):
    bot.locales.load(Pseudo.code, folder)
    try:
        yield Pseudo()
    finally:
        bot.locales.load(Pseudo.code, resources.files(bot.locales))
