"""From the sample game, each kind of card at each size."""

from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from bot.cards.conflict.card import ConflictCard
from bot.cards.live import LiveCard, PrivateCardOf
from bot.cards.open_cards import open_cards
from bot.cards.pings import with_mentions
from bot.cards.story.endings import GameEndCard, RetirementCard, SessionEndCard
from bot.cards.subjects import announce
from bot.discord_api.emoji import Emoji
from bot.hosting.doctor.asked_for import asked_for, of_one_size, unannounced
from bot.hosting.doctor.sample_game import SIZES, Script, Size
from bot.ui.card import Card, Menu, Row
from bot.ui.controls import LARGEST_NUMBER
from bot.ui.paging import pages
from rules.model.events import CharacterChanged, events_in
from rules.store import Outcome

NO_GAME = LARGEST_NUMBER + 1
"""A game id of realistic length, whose controls are refused before any handler runs."""


class Sample(NamedTuple):
    """The look with the most text is posted, and edited into the one with the most controls."""

    kind: str
    size: str
    posted: Card
    edited: Card | None


async def sample_cards(bot: int, portrait: str, emoji: Emoji) -> list[Sample]:
    samples = []
    for size in SIZES:
        looks: defaultdict[str, list[Card]] = defaultdict(list)
        async for kind, card in _cards(size, bot, portrait):
            looks[kind] += map(emoji.shown_in, pages(card))
        for kind, every in looks.items():
            posted = max(every, key=partial(_length, in_bytes=not size.filler.isascii()))
            edited = max(every, key=lambda card: (_controls(card), _length(card)))
            samples.append(Sample(kind, size.name, posted, None if posted.file else edited))
    return samples


async def _cards(size: Size, bot: int, portrait: str) -> AsyncIterator[tuple[str, Card]]:
    outcomes = await Script(size, NO_GAME, bot).play(portrait)
    table, entries = outcomes[-1].table, [outcome.entry for outcome in outcomes]
    for shown in (*_played(outcomes), *asked_for(table, entries).items()):
        yield shown
    changes = events_in(entries, CharacterChanged)
    retired = [RetirementCard(e.character.id) for e in changes if e.change == "retired"]
    for ending in (SessionEndCard(1), GameEndCard(), *retired):
        yield ending.kind, ending.closed(table, entries)
    for kind, card in _played(await Script(size, NO_GAME, bot).play_with_a_gm()):
        if kind == ConflictCard.kind:
            yield f"{kind} with a GM", card
    if not size.filler:
        for shown in of_one_size(table.game).items():
            yield shown


def _played(outcomes: list[Outcome]) -> Iterator[tuple[str, Card]]:
    """The first live card of each kind is followed through the game, until it closes."""
    followed: dict[str, LiveCard] = {}
    for outcome, following in zip_longest(outcomes, outcomes[1:]):
        game = outcome.game
        news = announce(outcome)
        opened = (each.card for each in open_cards(game))
        announced = (
            *(post.card for post in news.posts),
            news.subject,
            news.receipt,
            news.for_the_actor,
        )
        for card in filter(None, (*announced, *opened, *unannounced(game))):
            if isinstance(card, Card):
                yield card.kind, card
            else:
                followed.setdefault(card.kind, card)
        if not (following and _adds_one_more(outcome, following)):
            is_a_vote = outcome.changes_only_conflicts
            for live in followed.values():
                if not is_a_vote or live.shows_change(outcome.before.game, game):
                    yield from _looks(live, outcome)


def _adds_one_more(outcome: Outcome, following: Outcome) -> bool:
    """Whether the next step adds another of the same. Only the last of such a run is drawn."""
    this, then = ((o.entry.by, [e.kind for e in o.entry.events]) for o in (outcome, following))
    return this == then and following.game.last_id > outcome.game.last_id


def _looks(live: LiveCard, outcome: Outcome) -> Iterator[tuple[str, Card]]:
    table, players = outcome.table, [player.id for player in outcome.game.players]
    is_private = isinstance(live, PrivateCardOf)
    if not is_private and (look := live.draw(table) or live.last_look(outcome.before, table.game)):
        yield live.kind, with_mentions(look, table, players[1:]) if look.is_plain else look
    for player in players[: 1 if is_private else 2]:
        if more := live.more(table, player):
            yield live.kind if is_private else f"{live.kind}’s More", more


def _length(card: Card, *, in_bytes: bool = False) -> int:
    text = "".join((card.head, *card.body, card.foot))
    return len(text.encode() if in_bytes else text)


def _controls(card: Card) -> tuple[int, int]:
    buttons = sum(len(each.buttons) for each in card.controls if isinstance(each, Row))
    options = sum(len(each.options) for each in card.controls if isinstance(each, Menu))
    return len(card.controls) + buttons, options
