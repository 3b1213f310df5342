"""Ready-made knights, legal under every rule set."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any

from rules.model.names import fold
from rules.model.phrases import _
from rules.model.state import Character, Game

TRANSLATED = ("epithet", "story", "nemesis", "nemesis_about")


@dataclass(frozen=True)
class Knight:
    name: str
    epithet: str
    story: str
    traits: tuple[tuple[str, int], ...]
    nemesis: str
    nemesis_about: str


def knights() -> tuple[Knight, ...]:
    """The ready-made knights in the current language. Their names are not translated."""
    return tuple(
        Knight(
            name=knight["name"],
            traits=tuple((str(_(trait)), bonus) for trait, bonus in knight["traits"].items()),
            **{field: str(_(knight[field])) for field in TRANSLATED},
        )
        for knight in as_written()
    )


def free_knights(game: Game, dead: Iterable[Character] = ()) -> list[Knight]:
    taken = {fold(character.name.text) for character in (*game.characters, *dead)}
    return [knight for knight in knights() if fold(knight.name) not in taken]


def knight_behind(character: Character) -> Knight | None:
    return next((knight for knight in knights() if knight.name == character.name.text), None)


@cache
def as_written() -> list[dict[str, Any]]:
    written = (resources.files("bot.lore") / "knights.toml").read_text(encoding="utf-8")
    return list(tomllib.loads(written)["knight"])
