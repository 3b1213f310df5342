"""A card that stays in the channel as part of the story, and can be acted on at any time."""

from dataclasses import replace
from typing import TypeVar

from bot.cards.live import LiveCardOf
from bot.chronicle.recall import tellables_in
from bot.ui.card import Card
from rules.model.base import find
from rules.model.events import Entry
from rules.model.memory import recalling
from rules.model.state import Game, Moment, Result
from rules.store import Table

Told = TypeVar("Told", Result, Moment)


class LastingCard(LiveCardOf[Told]):
    is_lasting = True
    outlasts_the_game = True

    def _close(self, table: Table, subject: Told, after: Game) -> Card:
        past = subject.but(has_expired=True) if isinstance(subject, Result) else subject
        return self._as_history(replace(table, game=after), past)

    def closed(self, table: Table | None, history: list[Entry]) -> Card:
        past = find(tellables_in(history), self.number)
        return self._as_history(table, past) if table and past else super().closed(table, [])

    def left_behind(self, table: Table, look: Card) -> Card:
        return replace(look, controls=())

    def _as_history(self, table: Table, past: Result | Moment) -> Card:
        game = recalling(table.game, past)
        return self.draw(replace(table, game=game)) or self._without_subject(game)

    def _without_subject(self, game: Game) -> Card:
        return super().closed(None, [])
