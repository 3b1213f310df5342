"""What the channel is told about one step. Each event's subject adds its part."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.cards.live import LiveCard
from bot.ui.card import Card, line
from bot.ui.markup import small
from rules.model.attention import worth_a_ping
from rules.model.base import NOBODY
from rules.model.state import Game
from rules.store import Outcome, Table


class Ping(NamedTuple):
    """`place` is where to post it when there is no interaction to answer."""

    card: LiveCard
    players: tuple[int, ...]
    place: int
    is_only_there: bool = False


@dataclass
class Announcement:
    """`posts` are new messages. `subject` is the live card that the step is about.

    A step that was taken on its subject needs no more than that card's edit. One taken elsewhere,
    with nothing to post, shows in the channel by its `receipt`.
    """

    outcome: Outcome
    actor: str
    posts: list[Card | LiveCard | Ping] = field(default_factory=list)
    subject: LiveCard | None = None
    receipt: Card | LiveCard | None = None
    for_the_actor: Card | None = None

    @property
    def table(self) -> Table:
        return self.outcome.table

    @property
    def game(self) -> Game:
        return self.outcome.game

    @property
    def before(self) -> Game:
        return self.outcome.before.game

    def say(self, history: Card | str) -> None:
        """Post something that is never edited, so give it no control that could go stale."""
        self.posts.append(line(history) if isinstance(history, str) else history)

    def post(self, live: LiveCard) -> None:
        self.posts.append(live)

    def update(self, subject: LiveCard, receipt: Card | LiveCard | str | None = None) -> None:
        self.subject = subject
        self.receipt = line(small(receipt)) if isinstance(receipt, str) else receipt

    def notice(self, card: LiveCard, place: int = 0) -> None:
        """A card that answers no interaction. It is sent as a reminder is, until it arrives."""
        if self.outcome.entry.by == NOBODY:
            self.posts.append(Ping(card, (), place, is_only_there=True))

    def ping(
        self, players: Iterable[int], card: LiveCard, place: int = 0, *, insist: bool = False
    ) -> None:
        """Ping those of these players who are not watching. A reminder is posted regardless."""
        entry = self.outcome.entry
        needed = [player for player in players if player != entry.by]
        pinged = needed if insist else worth_a_ping(self.game, needed, entry.at)
        if pinged or (needed and entry.by == NOBODY):
            self.posts.append(Ping(card, tuple(pinged), place))
