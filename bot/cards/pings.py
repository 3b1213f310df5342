"""A ping is an ordinary message that fetches someone to a card.

At a live table it is one line with a link. By post it has the controls that they need.
"""

from abc import abstractmethod
from collections.abc import Collection
from dataclasses import replace
from typing import ClassVar

from bot.cards.live import LiveCard, LiveCardOf, Subject, Terms
from bot.cards.names import player_names
from bot.ui.card import Button, Card, Menu, Row, Tone, controls, lines, row, rows
from bot.ui.controls import does
from bot.ui.markup import small
from rules.model.attention import is_by_post
from rules.model.events import Entry
from rules.model.phrases import N_, _
from rules.model.state import Game
from rules.store import Table

BELL = "🔔"
_LONGEST = 1500
"""Characters, out of Discord's 2,000. The rest is room for the mentions."""


class PingCard(LiveCardOf[Subject]):
    """A ping stays open while someone is needed. Then it is deleted, or shrinks to a line."""

    label = N_("A reminder")
    leads_to: ClassVar[type[LiveCard]]

    def _find(self, game: Game) -> Subject | None:
        subject: Subject | None = self.leads_to(self.number).subject_in(game)
        return subject if subject and self._is_needed(game, subject) else None

    def _is_needed(self, game: Game, subject: Subject) -> bool:
        """Whether anyone is still wanted at the card that it leads to."""
        return True

    def shows_change(self, before: Game, after: Game) -> bool:
        return self.leads_to.follows_conflicts

    def is_about(self, card: LiveCard | None) -> bool:
        return card == self.leads_to(self.number)

    def is_deleted_once_closed(self, game: Game) -> bool:
        return not is_by_post(game)

    def _card(self, subject: Subject) -> LiveCard:
        return self.leads_to(self.number)

    @abstractmethod
    def _ping(self, game: Game, subject: Subject) -> Card:
        """The ping's content: the reason as its head, and what would be agreed to as its body."""

    def _draw(self, table: Table, subject: Subject) -> Card:
        ping = self._ping(table.game, subject)
        if not is_by_post(table.game):
            text = f"{BELL} {ping.head}"
            return Card(text, is_plain=True, links=((text, self._card(subject)),))
        show = Button(_("Show the card"), does("page", self._card(subject), 1))
        if len(text := lines(f"{BELL} {ping.head}", *ping.body)) > _LONGEST:
            return Card(f"{BELL} {ping.head}", controls=rows(show), is_plain=True)
        menus = (shown for shown in ping.controls if isinstance(shown, Menu))
        buttons = (b for shown in ping.controls if isinstance(shown, Row) for b in shown.buttons)
        return Card(text, controls=controls(*menus, row(*buttons, show)), is_plain=True)

    def _terms(self, game: Game, subject: Subject) -> Terms:
        return self._card(subject).terms(game)

    def _close(self, table: Table, subject: Subject, after: Game) -> Card:
        return self.closed(table, [])

    def closed(self, table: Table | None, history: list[Entry]) -> Card:
        return ping_is_over()

    def left_behind(self, table: Table, look: Card) -> Card:
        return self.closed(table, [])

    def moved(self, table: Table, onward: str) -> Card:
        return Card(small(f"{BELL} " + _("This reminder is repeated below.")), is_plain=True)


def ping_is_over() -> Card:
    return Card(small(f"{BELL} " + _("No answer is needed any more.")), is_plain=True)


def with_mentions(ping: Card, table: Table | None, players: Collection[int]) -> Card:
    """A ping with its mentions. Every edit must carry them, or it would take them away."""
    if not players or table is None:
        return ping
    accounts = tuple(account for account, player in table.players.items() if player in players)
    bell = " ".join([BELL, *(f"<@{account}>" for account in accounts)])
    return replace(ping, head=ping.head.replace(BELL, bell, 1), pings=accounts)


def pinged_enough_card(game: Game, players: Collection[int], most: int) -> Card:
    text = _(
        "I have not pinged {players}: one player can ping another {most} times in ten minutes.",
        players=player_names(game, sorted(players)),
        most=most,
    )
    return Card(text, tone=Tone.ASH)
