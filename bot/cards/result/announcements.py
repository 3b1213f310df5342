"""What the channel is told about a result."""

from bot.cards.announcement import Announcement, add_event
from bot.cards.names import pool_lines
from bot.cards.nemesis.moment import MomentCard
from bot.cards.result.card import ResultCard, who_speaks
from bot.cards.result.narration import NarrationCard
from bot.cards.result.pings import TellPing
from bot.ui.card import lines
from rules.model import events
from rules.model.base import find
from rules.model.phrases import _


@add_event.register
def _rolled(event: events.Rolled, news: Announcement) -> None:
    news.post(ResultCard(event.roll.id))
    _fetch_narrator(news, event.roll.id)


@add_event.register
def _narrated(event: events.Narrated, news: Announcement) -> None:
    """Post or edit the narration, unless it is a player's post that is there already."""
    if event.of_nemesis:
        if not news.is_posting(moment := MomentCard(event.result)):
            news.update(moment, moment if event.narration and not event.from_post else None)
        return
    card = NarrationCard(event.result)
    if card.is_open(news.game) and card.is_open(news.before):
        news.update(card, _("{player} edits their narration.", player=news.actor))
    elif card.is_open(news.game):
        news.post(card)


@add_event.register
def _changed(event: events.ResultChanged, news: Announcement) -> None:
    news.update(ResultCard(event.result), _("{player} speaks up.", player=news.actor))
    result = find(news.game.results, event.result)
    if result and event.change in ("traded", "cut_short", "passed"):
        pools = pool_lines(news.moves_of(event))
        news.update(ResultCard(result.id), lines(who_speaks(news.game, result), pools))
    if event.change in ("traded", "passed"):
        _fetch_narrator(news, event.result)


def _fetch_narrator(news: Announcement, result_id: int) -> None:
    if result := find(news.game.results, result_id):
        news.ping([result.narrator], TellPing(result.id))
