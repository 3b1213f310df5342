"""One player's request that another roll."""

from dataclasses import replace

from bot.cards.conflict.intention import intention_lines
from bot.cards.live import LiveCardOf, Terms, agreeing_to
from bot.cards.names import character_name, player_name
from bot.cards.pings import BELL, ping_is_over
from bot.ui.card import Button, Card, lines, rows
from bot.ui.controls import does
from bot.ui.markup import small
from rules.model.base import find
from rules.model.events import Entry
from rules.model.phrases import N_, _
from rules.model.state import Game, RollRequest
from rules.store import Table


class RollRequestCard(LiveCardOf[RollRequest]):
    kind = "summons"
    label = N_("A call for a roll")
    is_linked_to = True

    def _find(self, game: Game) -> RollRequest | None:
        return find(game.summonses, self.number)

    def _draw(self, table: Table, request: RollRequest) -> Card:
        answers = rows(
            Button(_("Declare"), does("answer_call", request.id), "primary"),
            Button(_("Not now"), does("dismiss", request.id)),
        )
        text = lines(_calling(table.game, request), intention_lines(request.want, request.avoid))
        return Card(text, controls=answers, is_plain=True)

    def _terms(self, game: Game, request: RollRequest) -> Terms:
        yield agreeing_to((request.player, request.by), "answer_call", "dismiss")

    def _close(self, table: Table, request: RollRequest, after: Game) -> Card:
        return Card(small(_calling(table.game, request)), is_plain=True)

    def closed(self, table: Table | None, history: list[Entry]) -> Card:
        return ping_is_over()

    def moved(self, table: Table, onward: str) -> Card:
        return replace(super().moved(table, onward), is_plain=True)

    def left_behind(self, table: Table, look: Card) -> Card:
        return replace(self.forwarded(table), is_plain=True)


def _calling(game: Game, request: RollRequest) -> str:
    caller, name = player_name(game, request.by), character_name(game, request.player)
    return f"{BELL} " + _("{player} calls on **{name}** for a roll.", player=caller, name=name)
