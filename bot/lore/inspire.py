"""Drawing from the deck: the campaign's own material first, and for scenes no repeats."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.lore.deck import SOURCES, Kind, Prompt, prompts
from bot.lore.topics import Past, Topic, texts_in_play
from rules.model.state import Game, Idea, Source, Who

_STORY: tuple[Source, ...] = ("loose_end", "nemesis", "failure")
_WEIGHTS = {"": 1, "trait": 3, "other": 3, "dead": 3, "nemesis": 3, "oath": 6}
"""The weight of each prompt with this topic. Any other topic has `_QUOTING`."""
_QUOTING = 4
_REST = 3
"""How many ideas are dealt before a subject may come up again."""


class Draw(NamedTuple):
    prompt: Prompt
    topic: Topic

    @property
    def source(self) -> Source:
        return SOURCES[self.topic.name]

    @property
    def idea(self) -> Idea:
        _name, subject, step, key = self.topic
        return Idea(
            source=self.source, question=self.prompt.key, subject=subject, step=step, key=key
        )


def draw(kind: Kind, game: Game | None, who: Who | None, past: Past, rng: random.Random) -> Idea:
    """Any prompt that the game can fill, whatever was drawn before."""
    return _pick(_possible(kind, game, who, past), rng).idea


def deal(game: Game, who: Who | None, past: Past, rng: random.Random) -> Idea:
    """A scene's idea. Each wish narrows the choice, unless it would leave none."""
    dealt, last = game.dealt, game.dealt[-1].source if game.dealt else None
    seen = {(idea.question, idea.subject, idea.key) for idea in dealt}
    asked = {idea.question for idea in dealt}
    resting = {(idea.subject, idea.key) for idea in dealt[-_REST:] if idea.source != "setting"}
    wishes: tuple[Callable[[Draw], bool], ...] = (
        lambda each: (each.prompt.key, each.topic.subject, each.topic.key) not in seen,
        lambda each: each.source != last,
        lambda each: each.prompt.key not in asked,
        lambda each: (each.topic.subject, each.topic.key) not in resting,
        lambda each: last in _STORY or each.source in _STORY,
    )
    left = _possible("scene", game, who, past)
    for wish in wishes:
        left = list(filter(wish, left)) or left
    return _pick(left, rng).idea


def _possible(kind: Kind, game: Game | None, who: Who | None, past: Past) -> list[Draw]:
    texts = texts_in_play(game, who)
    rested = (t for t in texts if t.name != "trait" or texts[t].text not in past.rolled_traits)
    topics = [Topic(), *rested, *past.topics]
    has_gm = game is not None and game.ruleset.has_gm
    return [
        Draw(prompt, topic)
        for prompt in prompts(kind)
        if not (has_gm and prompt.is_poolaris)
        if Topic("character") in texts or not prompt.needs
        for topic in topics
        if topic.name == prompt.topic
    ]


def _pick(draws: Sequence[Draw], rng: random.Random) -> Draw:
    """A weighted choice, in which a prompt is no likelier for having many subjects."""
    subjects = Counter(each.prompt.key for each in draws)
    weights = [_WEIGHTS.get(topic.name, _QUOTING) / subjects[prompt.key] for prompt, topic in draws]
    return rng.choices(draws, weights)[0]
