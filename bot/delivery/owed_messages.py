"""What a step owes the channel. It is worked out before the commit, and stored with the step."""

import json
from collections.abc import Iterator
from datetime import timedelta

from bot.cards.announcement import Post
from bot.cards.live import LiveCard
from bot.cards.pings import PingCard
from bot.cards.subjects import announce
from bot.locales import in_language_of
from bot.rate_limit import RateLimit
from bot.storage.outbox import Owed
from bot.ui.card import Button, Card, Row, Tone
from bot.ui.controls import Control
from bot.ui.paging import to_send
from rules.engine import Clock
from rules.model.base import NOBODY
from rules.model.events import Rolled
from rules.store import Outcome

MOST_PINGS = 3


class OwedMessages:
    def __init__(self, clock: Clock) -> None:
        self._pings = RateLimit(MOST_PINGS, timedelta(minutes=10), clock)

    def of_step(self, outcome: Outcome) -> list[Owed]:
        with in_language_of(outcome.game):
            return [owed for post in announce(outcome).posts for owed in self._rows(outcome, post)]

    def _rows(self, outcome: Outcome, post: Post) -> Iterator[Owed]:
        home = outcome.table.home
        where_played = outcome.place if home == outcome.before.home else 0
        channel = where_played or post.place or home.channel
        if isinstance(post.card, Card):
            yield from (as_owed(part, channel) for part in to_send(post.card))
            return
        pinged = [player for player in post.pinged if self._may_ping(outcome, player)]
        is_ping = isinstance(post.card, PingCard)
        if pinged or not (is_ping and post.pinged):
            yield Owed(channel, str(post.card), players=pinged, is_reminder=is_ping)

    def _may_ping(self, outcome: Outcome, player: int) -> bool:
        """Apply the limit on pings. The clock's, and a roll's to its narrator, are exempt."""
        entry = outcome.entry
        if entry.by == NOBODY or any(isinstance(event, Rolled) for event in entry.events):
            return True
        accounts = {each: account for account, each in outcome.table.players.items()}
        return self._pings.take((accounts.get(entry.by), accounts.get(player)))


def as_owed(card: Card | LiveCard, channel: int) -> Owed:
    return (
        Owed(channel, body=_as_json(card)) if isinstance(card, Card) else Owed(channel, str(card))
    )


def _as_json(card: Card) -> str:
    """Serialise a card of history, which has only text and buttons."""
    rows = [shown.buttons for shown in card.controls if isinstance(shown, Row)]
    return json.dumps([card.head, card.body, card.foot, card.tone, rows], ensure_ascii=False)


def card_from_json(stored: str) -> Card:
    head, body, foot, tone, rows = json.loads(stored)
    controls = tuple(
        Row(
            tuple(
                Button(label, Control(verb, (*args,)), style) for label, (verb, args), style in row
            )
        )
        for row in rows
    )
    return Card(head, tuple(body), foot, controls, tone and Tone(tone))
