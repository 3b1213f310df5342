"""From the sample game, each kind of card at each size."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from bot.cards.announcement import Ping
from bot.cards.subjects import announce, open_cards
from bot.hosting.doctor.asked_for import UNANNOUNCED, asked_for
from bot.hosting.doctor.sample_game import SIZES, play_sample
from bot.ui.card import Card, Menu, Row
from bot.ui.controls import LARGEST_NUMBER
from bot.ui.markup import escape
from bot.ui.paging import pages
from rules.store import Outcome

NO_GAME = LARGEST_NUMBER + 1
"""As long as a real game's id, but a control that carries it is refused before any handler."""


class Sample(NamedTuple):
    """The look with the most text is posted, and edited into the one with the most controls."""

    kind: str
    size: str
    posted: Card
    edited: Card | None


async def sample_cards(bot: int, portrait: str) -> list[Sample]:
    samples = []
    for size in SIZES:
        looks: defaultdict[str, list[Card]] = defaultdict(list)
        for kind, card in _cards(await play_sample(size, NO_GAME, bot, portrait)):
            looks[kind] += pages(card)
        for kind, every in looks.items():
            posted = max(every, key=_characters if size.filler.isascii() else _bytes)
            edited = max(every, key=lambda card: (_controls(card), _characters(card)))
            samples.append(Sample(kind, size.name, posted, None if posted.file else edited))
    return samples


def _cards(outcomes: list[Outcome]) -> Iterator[tuple[str, Card]]:
    """The first live card of each kind is followed through the game, until it closes."""
    followed = {card.kind: card for card in UNANNOUNCED}
    for outcome in outcomes:
        table = outcome.table
        news = announce(outcome, escape(table.game.name_of(outcome.entry.by)))
        opened = (each.card for each in open_cards(table.game))
        shown = (*news.posts, news.subject, news.receipt, news.for_the_actor, *opened)
        for card in filter(None, shown):
            if isinstance(card, Card):
                yield card.kind, card
            else:
                live = card.call if isinstance(card, Ping) else card
                followed.setdefault(live.kind, live)
        for live in followed.values():
            if look := live.draw(table) or live.last_look(outcome.before, table.game):
                yield live.kind, look
    entries = [outcome.entry for outcome in outcomes]
    yield from asked_for(outcomes[-1].table, entries).items()


def _text(card: Card) -> str:
    return "".join((card.head, *card.body, card.foot))


def _characters(card: Card) -> int:
    return len(_text(card))


def _bytes(card: Card) -> int:
    return len(_text(card).encode())


def _controls(card: Card) -> tuple[int, int]:
    buttons = sum(len(each.buttons) for each in card.controls if isinstance(each, Row))
    options = sum(len(each.options) for each in card.controls if isinstance(each, Menu))
    return len(card.controls) + buttons, options
