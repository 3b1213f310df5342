"""What the channel is told about one step. Each event's subject adds its part."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import singledispatch
from typing import NamedTuple

from bot.cards.live import LiveCard
from bot.ui.card import Card, line
from bot.ui.markup import escape, small
from rules.model.attention import pings_at_once
from rules.model.base import NOBODY
from rules.model.events import Event
from rules.model.state import Game, PoolMove
from rules.store import Outcome, Table

Receipt = Card | LiveCard | str | Callable[[], str] | None
"""A function words the line only if it is shown, which after a press it seldom is."""


class Post(NamedTuple):
    card: Card | LiveCard
    pinged: tuple[int, ...] = ()
    place: int = 0
    """The channel to use if the step had none, as the clock's. 0 is the game's channel."""


@dataclass
class Announcement:
    """`posts` are the new messages that a step owes. `subject` is the live card that it is about.

    If the pressed card is the subject, its edit shows the step. Otherwise a step with nothing to
    post is answered with its `receipt`.
    """

    outcome: Outcome
    posts: list[Post] = field(default_factory=list)
    subject: LiveCard | None = None
    for_the_actor: Card | None = None
    _receipt: Receipt = None

    @property
    def receipt(self) -> Card | LiveCard | None:
        receipt = self._receipt() if callable(self._receipt) else self._receipt
        return line(small(receipt)) if isinstance(receipt, str) else receipt

    @property
    def actor(self) -> str:
        return escape(self.outcome.actor or self.game.name_of(self.outcome.entry.by))

    @property
    def table(self) -> Table:
        return self.outcome.table

    @property
    def game(self) -> Game:
        return self.outcome.game

    @property
    def before(self) -> Game:
        return self.outcome.before.game

    def moves_of(self, event: Event) -> tuple[PoolMove, ...]:
        return next(moves for each, moves in self.outcome.entry.with_moves() if each is event)

    def say(self, history: Card | str) -> None:
        """Post a message that is never edited, so give it no control that could go stale."""
        self.posts.append(Post(line(history) if isinstance(history, str) else history))

    def post(self, live: LiveCard, pinged: Iterable[int] = (), place: int = 0) -> None:
        self.posts.append(Post(live, tuple(pinged), place))

    def is_posting(self, live: LiveCard) -> bool:
        return any(post.card == live for post in self.posts)

    def update(self, subject: LiveCard, receipt: Receipt = None) -> None:
        self.subject, self._receipt = subject, receipt

    def ping(
        self, players: Iterable[int], card: LiveCard, place: int = 0, *, insist: bool = False
    ) -> None:
        """Ping these players if the table pings at once. The clock's reminders always post."""
        entry, game = self.outcome.entry, self.game
        is_watching = game.is_solo and (entry.by == NOBODY or game.is_companion(entry.by))
        needed = [p for p in players if p != entry.by and not (is_watching or game.is_companion(p))]
        pinged = needed if insist or pings_at_once(self.game) else []
        if pinged or (needed and entry.by == NOBODY):
            self.post(card, pinged, place)


@singledispatch
def add_event(event: Event, news: Announcement) -> None:
    """Add an event's part. Each subject's `announcements.py` registers a function per event."""
    raise NotImplementedError(event.kind)
