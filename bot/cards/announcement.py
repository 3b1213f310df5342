"""What the channel is told about one step. Each event's subject adds its part."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.cards.buttons import table_button
from bot.cards.live import LiveCard
from bot.ui.card import Button, Card, controls, row, when
from bot.ui.controls import does
from rules.model.phrases import _, joined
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
    posts: list[Card | LiveCard] = field(default_factory=list)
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
        self.posts.append(Card(history) if isinstance(history, str) else history)

    def post(self, live: LiveCard) -> None:
        self.posts.append(live)

    def update(self, subject: LiveCard, receipt: Card | LiveCard | str | None = None) -> None:
        self.subject = subject
        self.receipt = Card(receipt) if isinstance(receipt, str) else receipt

    def fetch(
        self, players: Iterable[int], text: str, to: LiveCard, place: int, *, buried: bool = False
    ) -> None:
        """Ping players to a card, which may be `buried` far up the channel by now."""
        wanted = set(players) - {self.outcome.entry.by}
        if accounts := [
            account for account, player in self.table.players.items() if player in wanted
        ]:
            show = Button(_("Show the card"), does("page", to, 1))
            self.say(
                Card(
                    joined(["🔔", *(f"<@{account}>" for account in accounts), text]),
                    controls=controls(row(show, when(buried, table_button()))),
                    pings=tuple(accounts),
                    place=place,
                )
            )
