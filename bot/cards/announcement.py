"""What the channel is told about one step. Each event's subject adds its part."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from bot.cards.buttons import table_button
from bot.cards.live import LiveCard, closed
from bot.cards.names import accounts, player_names
from bot.ui.card import Card, controls, row, when
from rules.model.state import Game
from rules.store import Outcome, Table


@dataclass
class Announcement:
    """`posts` are new messages. `subject` is the live card that the step is about.

    A step that was taken on its subject needs no more than that card's edit. One taken elsewhere,
    with nothing to post, shows in the channel by its `receipt`.
    """

    outcome: Outcome
    actor: str
    posts: list[Card] = field(default_factory=list)
    subject: LiveCard | None = None
    receipt: Card | None = None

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
        self.posts.append(Card(history) if isinstance(history, str) else history)

    def post(self, live: LiveCard, ping: Iterable[int] = (), head: str = "") -> None:
        card = live.draw(self.table) or closed("Poolaris")
        self.say(replace(card, head=head or card.head, pings=accounts(self.table, ping)))

    def update(self, subject: LiveCard, receipt: Card | str | None = None) -> None:
        self.subject = subject
        self.receipt = Card(receipt) if isinstance(receipt, str) else receipt

    def ping(self, players: Sequence[int], text: str, place: int, with_table: bool) -> None:
        if players:
            self.say(
                Card(
                    f"🔔 {player_names(self.table, players)}: {text}",
                    controls=controls(row(when(with_table, table_button()))),
                    pings=accounts(self.table, players),
                    place=place,
                )
            )
