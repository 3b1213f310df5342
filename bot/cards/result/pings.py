"""The ping to whoever is to tell a result."""

from bot.cards.conflict.intention import bargains_due
from bot.cards.pings import PingCard
from bot.cards.result.card import ResultCard, narrate_button, outcome_and_want
from bot.ui.card import Card, rows
from bot.ui.markup import escape
from rules.model.attention import is_by_post
from rules.model.memory import is_asked_for
from rules.model.phrases import N_, _
from rules.model.state import Game, Result


class TellPing(PingCard[Result]):
    kind = "tellcall"
    leads_to = ResultCard

    def _is_needed(self, game: Game, result: Result) -> bool:
        return is_asked_for(game, result)

    def _awaited(self, game: Game, result: Result) -> list[int]:
        return [result.narrator]

    def _ping(self, game: Game, result: Result) -> Card:
        roll = result.roll
        template = (
            N_("A reminder that {name}’s roll is yours to narrate, or to pass on.")
            if is_by_post(game) and result.remind_at is None
            else N_("{name}’s roll is yours to narrate.")
        )
        why = _(template, name=escape(roll.who.name))
        return Card(
            why, (outcome_and_want(roll), bargains_due(roll)), controls=rows(narrate_button(result))
        )
