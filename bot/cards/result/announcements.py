"""What the channel is told about a result."""

from collections.abc import Sequence

from bot.cards.announcement import Announcement
from bot.cards.names import pool_lines
from bot.cards.nemesis.moment import MomentCard
from bot.cards.result.card import ResultCard, who_speaks
from bot.cards.result.narration import NarrationCard
from bot.cards.result.pings import TellPing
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
            _narrated(news, event)
        case events.ResultChanged():
            _changed(news, event, moves)


def remind(news: Announcement, event: events.Reminded) -> None:
    if result := find(news.game.results, event.subject):
        news.ping(event.players, TellPing(result.id), result.place)


def _narrated(news: Announcement, event: events.Narrated) -> None:
    """A post that is used as the telling is in the channel already."""
    if event.of_nemesis:
        if not news.is_posting(moment := MomentCard(event.result)):
            news.update(moment, moment if event.narration and not event.from_post else None)
        return
    card = NarrationCard(event.result)
    if card.is_open(news.game) and card.is_open(news.before):
        news.update(card, _("{player} edits their narration.", player=news.actor))
    elif card.is_open(news.game):
        news.post(card)


def _changed(news: Announcement, event: events.ResultChanged, moves: Sequence[PoolMove]) -> None:
    news.update(ResultCard(event.result), _("{player} speaks up.", player=news.actor))
    result = find(news.game.results, event.result)
    if result and event.change in ("traded", "cut_short", "passed"):
        news.update(ResultCard(result.id), lines(who_speaks(news.game, result), pool_lines(moves)))
    if event.change in ("traded", "passed"):
        _fetch_narrator(news, event.result)


def _fetch_narrator(news: Announcement, result_id: int) -> None:
    if result := find(news.game.results, result_id):
        news.ping([result.narrator], TellPing(result.id))
