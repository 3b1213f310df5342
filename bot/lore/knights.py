"""Ready-made knights, legal under every rule set."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib import resources


@dataclass(frozen=True)
class Knight:
    name: str
    epithet: str
    story: str
    traits: tuple[tuple[str, int], ...]
    nemesis: str
    nemesis_about: str


@cache
def knights() -> tuple[Knight, ...]:
    written = (resources.files("bot.lore") / "knights.toml").read_text(encoding="utf-8")
    return tuple(
        Knight(traits=tuple(knight.pop("traits").items()), **knight)
        for knight in tomllib.loads(written)["knight"]
    )
