"""The deck of prompts: scene questions, complications, names and Nemeses.

Each file in `tables` holds one prompt a line. A prompt may name the `{character}` that it is for,
and one topic of `SOURCES`. The topics `note`, `bargain`, `oath` and `failure` are filled with a
whole sentence that quotes a player. Games with a GM skip the lines below `[Poolaris]`.
"""

from dataclasses import dataclass
from functools import cache
from importlib import resources
from string import Formatter
from typing import Literal, get_args

from bot.ui.controls import digest
from rules.model.state import Source

Kind = Literal["scene", "complication", "name", "nemesis"]

SOURCES: dict[str, Source] = {
    "note": "loose_end",
    "bargain": "loose_end",
    "nemesis": "nemesis",
    "oath": "nemesis",
    "failure": "failure",
    "trait": "trait",
    "other": "knight",
    "dead": "knight",
    "": "setting",
}


@dataclass(frozen=True)
class Prompt:
    key: str
    """A digest of the English, so that lines can be added and moved under an open scene."""
    template: str
    needs: frozenset[str]
    topic: str
    is_poolaris: bool


@cache
def prompts(kind: Kind) -> tuple[Prompt, ...]:
    table = resources.files("bot.lore") / "tables" / f"{kind}.txt"
    neutral, _heading, poolaris = table.read_text(encoding="utf-8").partition("[Poolaris]")
    return tuple(
        _prompt(line, is_poolaris)
        for part, is_poolaris in ((neutral, False), (poolaris, True))
        for line in part.splitlines()
        if line
    )


@cache
def prompts_by_key() -> dict[str, Prompt]:
    return {prompt.key: prompt for kind in get_args(Kind) for prompt in prompts(kind)}


def _prompt(line: str, is_poolaris: bool) -> Prompt:
    needs = frozenset(field for _, field, _, _ in Formatter().parse(line) if field)
    (topic,) = needs - {"character"} or {""}
    return Prompt(digest(line, 8), line, needs, topic, is_poolaris)
