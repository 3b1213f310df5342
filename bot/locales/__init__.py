"""The catalogs of the languages that the bot speaks. docs/languages.md says how they are kept."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache
from gettext import GNUTranslations
from importlib import resources
from importlib.resources.abc import Traversable
from typing import TypeVar, get_args

from babel import Locale

from rules.model.phrases import ENGLISH, Language, LanguageCode, speaking
from rules.model.state import Game

Result = TypeVar("Result")

CODES: tuple[LanguageCode, ...] = get_args(LanguageCode)
DOMAIN = "poolaris"

_loaded: dict[LanguageCode, Language] = {"en": ENGLISH}


def language(code: LanguageCode) -> Language:
    return _loaded.get(code) or load(code, resources.files(__name__))


def load(code: LanguageCode, folder: Traversable) -> Language:
    """From now on, speak this language from the compiled catalog under this folder."""
    with (folder / code.replace("-", "_") / "LC_MESSAGES" / f"{DOMAIN}.mo").open("rb") as compiled:
        catalog = GNUTranslations(compiled)
    _loaded[code] = Language(code, Locale.parse(catalog.info()["language"]), catalog)
    return _loaded[code]


@cache
def nearest(discord_locale: object) -> LanguageCode:
    return next((code for code in CODES if code == str(discord_locale)), "en")


def in_language_of(game: Game) -> AbstractContextManager[None]:
    return speaking(language(game.settings.language))


def in_language(code: LanguageCode, work: Callable[[], Result]) -> Result:
    with speaking(language(code)):
        return work()
