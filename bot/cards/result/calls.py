"""The call to whoever is to tell a result."""

from bot.cards.calls import CallTo
from bot.cards.live import LiveCard
from bot.cards.result.card import ResultCard, narrate_button
from bot.ui.card import Card, controls, row
from bot.ui.markup import escape
from rules.model.base import find
from rules.model.phrases import _
from rules.model.state import Game, Result


class TellCall(CallTo[Result]):
    kind = "tellcall"
    follows_conflicts = False

    def _find(self, game: Game) -> Result | None:
        result = find(game.results, self.number)
        return result if result and result.is_untold else None

    def _card(self, result: Result) -> LiveCard:
        return ResultCard(result.id)

    def _call(self, game: Game, result: Result) -> Card:
        why = _("{name}’s roll is yours to narrate.", name=escape(result.roll.who.name))
        return Card(why, controls=controls(row(narrate_button(result))))
