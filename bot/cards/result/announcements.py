"""What the channel is told about a result."""

from collections.abc import Sequence
from typing import assert_never

from bot.cards.announcement import Announcement
from bot.cards.names import accounts, pool_lines
from bot.cards.result.card import NarrationCard, ResultCard, who_speaks
from bot.ui.card import Card
from rules.model import events
from rules.model.base import find
from rules.model.phrases import _
from rules.model.state import PoolMove


def announce(
    news: Announcement,
    event: events.Rolled | events.Narrated | events.ResultChanged,
    moves: Sequence[PoolMove],
) -> None:
    match event:
        case events.Rolled():
            news.post(ResultCard(event.roll.id), [event.narrator])
        case events.Narrated():
            card = NarrationCard(event.result)
            if card.is_open(news.before):
                news.update(card, _("{player} edits their narration.", player=news.actor))
            else:
                news.post(card)
        case events.ResultChanged():
            _changed(news, event, moves)
        case _:
            assert_never(event)


def _changed(news: Announcement, event: events.ResultChanged, moves: Sequence[PoolMove]) -> None:
    news.update(ResultCard(event.result), _("{player} speaks up.", player=news.actor))
    result = find(news.game.results, event.result)
    if result and event.change in ("traded", "cut_short"):
        pings = accounts(news.table, {result.narrator} - {news.outcome.entry.by})
        news.say(Card(who_speaks(news.table, result), foot=pool_lines(moves), pings=pings))
