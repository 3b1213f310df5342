"""A card that stays in the channel as part of the story, and can be acted on at any time."""

from dataclasses import replace

from bot.cards.live import LiveCardOf
from bot.chronicle.story import results_in
from bot.ui.card import Card
from rules.model.base import find
from rules.model.events import Entry
from rules.model.memory import expired, recalling
from rules.model.state import Game, Result
from rules.store import Table


class LastingCard(LiveCardOf[Result]):
    shows_a_roll = True

    def _close(self, table: Table, result: Result, after: Game) -> Card:
        return self._as_history(replace(table, game=after), expired(table.game, result))

    def closed(self, table: Table | None, history: list[Entry]) -> Card:
        result = find(results_in(history), self.number)
        return self._as_history(table, result) if table and result else super().closed(table, [])

    def _as_history(self, table: Table, result: Result) -> Card:
        game = recalling(table.game.but(ended=False), result)
        look = self.draw(replace(table, game=game)) or self._without_subject(game)
        return replace(look, controls=()) if table.game.ended else look

    def _without_subject(self, game: Game) -> Card:
        return super().closed(None, [])
