"""What the channel is told about a result."""

from collections.abc import Sequence
from typing import assert_never

from bot.cards.announcement import Announcement
from bot.cards.names import pool_lines
from bot.cards.result.calls import TellCall
from bot.cards.result.card import NarrationCard, ResultCard, who_speaks
from bot.ui.card import lines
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
            news.post(ResultCard(event.roll.id))
            _fetch_narrator(news, event.roll.id)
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
        news.update(ResultCard(result.id), lines(who_speaks(news.game, result), pool_lines(moves)))
    if event.change == "traded":
        _fetch_narrator(news, event.result)


def _fetch_narrator(news: Announcement, result_id: int) -> None:
    if result := find(news.game.results, result_id):
        news.fetch([result.narrator], TellCall(result.id))
