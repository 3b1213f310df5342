"""A game's move: the question before it, and the line that it leaves behind."""

from bot.cards.live import LiveCardOf
from bot.cards.refusal import question_card
from bot.ui.card import Button, Card, line
from bot.ui.controls import does
from bot.ui.markup import escape
from rules.model.phrases import N_, _
from rules.model.state import Game, LastMove
from rules.store import Table


class ForwardingCard(LiveCardOf[LastMove]):
    kind = "forwarding"
    label = N_("This game has moved")

    def _find(self, game: Game) -> LastMove | None:
        return game.removal if game.removal and game.removal.id == self.number else None

    def _draw(self, table: Table, last_move: LastMove) -> Card:
        """The line omits the game's name, so that a later rename never shows in the old channel."""
        onward = _("Now in {channel}", channel=f"<#{table.home.channel}>")
        return line(f"📦 {_(self.label)} · {onward}")

    def _close(self, table: Table, last_move: LastMove, after: Game) -> Card:
        return self._draw(table, last_move)


def moved_line(table: Table) -> Card:
    name, channel = escape(table.game.name), f"<#{table.home.channel}>"
    return line("📦 " + _("**{game}** has moved to {channel}.", game=name, channel=channel))


def widening_question(table: Table, channel: int) -> Card:
    return question_card(
        _("Show {game} to more people?", game=escape(table.game.name)),
        _(
            "Some who can see {channel} may not have been able to see this game. They could then "
            "read its cards, its sheets and its whole chronicle.",
            channel=f"<#{channel}>",
        ),
        Button(_("Move it"), does("move_anyway", table.id, channel), "danger"),
    )
