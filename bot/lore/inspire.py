"""Prompts for a table with no GM.

Each file in `tables` holds one entry a line. An entry may name a `{character}`, a `{trait}` of
theirs, an `{other}` character and a living `{nemesis}`.
"""

import random
from dataclasses import dataclass
from functools import cache
from importlib import resources
from string import Formatter
from typing import Literal

from rules.model.phrases import _
from rules.model.state import Game

Kind = Literal["scene", "complication", "name", "nemesis"]


@dataclass(frozen=True)
class Prompt:
    template: str
    needs: frozenset[str]


def inspire(game: Game | None, kind: Kind, rng: random.Random, *, about: str | None = None) -> str:
    """Draw a prompt, as plain text. `about` names the character that it should concern."""
    known = _draw_from(game, rng, about)
    usable = [prompt for prompt in prompts(kind) if prompt.needs <= known.keys()]
    # Filled in one pass, so braces in what a player wrote are never read as a placeholder.
    return _(rng.choice(usable).template, **known)


@cache
def prompts(kind: Kind) -> tuple[Prompt, ...]:
    table = resources.files("bot.lore") / "tables" / f"{kind}.txt"
    return tuple(
        Prompt(line, frozenset(field for _, field, _, _ in Formatter().parse(line) if field))
        for line in table.read_text(encoding="utf-8").splitlines()
        if line
    )


def _draw_from(game: Game | None, rng: random.Random, about: str | None) -> dict[str, str]:
    """A value for each placeholder that the game can fill. An erased text fills none."""
    seated = [player.character for player in game.players if player.character] if game else []
    traits = {character.name.text: character.traits for character in seated if character.name.text}
    subject = about or (rng.choice(list(traits)) if traits else "")
    candidates = {
        "character": [subject],
        "trait": [trait.name.text for trait in traits.get(subject, ())],
        "other": [name for name in traits if name != subject],
        "nemesis": [nemesis.name.text for nemesis in game.nemeses] if game else [],
    }
    return {
        placeholder: rng.choice(legible)
        for placeholder, texts in candidates.items()
        if (legible := [text for text in texts if text])
    }
