"""What a campaign offers the deck to ask about."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.ui.markup import SPOILER
from rules.model.base import find
from rules.model.state import Game, Who
from rules.model.text import Text


class Topic(NamedTuple):
    """A placeholder, and where to find what fills it. The other fields are those of `Idea`."""

    name: str = ""
    subject: int = 0
    step: int = 0
    key: str = ""


class Past(NamedTuple):
    """What the journal adds to the game as it stands, for one character."""

    topics: tuple[Topic, ...] = ()
    rolled_traits: frozenset[str] = frozenset()


def is_quotable(text: Text | None) -> bool:
    """Whether a prompt may quote a text. Any part of one with a spoiler could give it away."""
    return text is not None and bool(text.text) and SPOILER not in text.text


def texts_in_play(game: Game | None, who: Who | None) -> dict[Topic, Text]:
    """The topics that need no journal, with their words. The character's own name is among them."""
    found = _texts_in_play(game, who) if game and who else ()
    return {topic: text for topic, text in found if is_quotable(text)}


def _texts_in_play(game: Game, who: Who) -> Iterator[tuple[Topic, Text]]:
    character = find(game.characters, who.character)
    yield Topic("character"), character.name if character else who.name
    for trait in character.traits if character else ():
        yield Topic("trait", trait.id), trait.name
    for player in game.players:
        if (other := player.in_play) and other.id != who.character:
            yield Topic("other", other.id), other.name
    for nemesis in game.nemeses:
        if who.character in nemesis.holders and is_quotable(nemesis.name):
            yield Topic("nemesis", nemesis.id), nemesis.name
            if nemesis.defeat and (oath := nemesis.defeat.oath):
                yield Topic("oath", nemesis.id), oath.words
