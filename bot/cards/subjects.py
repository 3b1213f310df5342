"""Every subject. Importing one registers its announcements and its kinds of live card."""

from functools import lru_cache

import bot.cards.character.announcements
import bot.cards.conflict.announcements
import bot.cards.door.announcements
import bot.cards.nemesis.announcements
import bot.cards.nemesis.news
import bot.cards.result.announcements
import bot.cards.scene.announcements
import bot.cards.session.announcements
import bot.cards.story.announcements
import bot.cards.table.announcements  # noqa: F401
from bot.cards.announcement import Announcement, add_event
from bot.cards.character.brought import ApprovalPing
from bot.cards.conflict.pings import CastPing, OfferPing, RollRequestPing, VotePing
from bot.cards.door.pings import FinalRollPing, StakePing
from bot.cards.live import KINDS, LiveCard, Panel
from bot.cards.nemesis.calling import is_low_on_dice, way_to_more_dice
from bot.cards.open_cards import MOST_POSTED_AT_ONCE, open_cards
from bot.cards.result.pings import TellPing
from bot.cards.story.endings import GameEndCard, card_that_closes
from bot.cards.table.card import TableCard
from bot.cards.table.moving import ForwardingCard
from rules.model import events
from rules.model.base import find
from rules.model.state import Game
from rules.store import Outcome


@lru_cache(maxsize=256)  # Called before the commit and after it, with a burst's steps between.
def announce(outcome: Outcome) -> Announcement:
    announcement = Announcement(outcome)
    if outcome.table.home != outcome.before.home:
        _moved(announcement)
    for event in outcome.entry.events:
        if not outcome.before.game.ended or isinstance(event, events.Narrated):
            add_event(event, announcement)
        if ending := card_that_closes(event):
            announcement.post(ending)
    _point_to_more_dice(announcement)
    return announcement


@add_event.register
def _pool_changed(event: events.PoolChanged, news: Announcement) -> None:
    """A Pool's change is shown with the event that caused it."""


@add_event.register
def _reminded(event: events.Reminded, news: Announcement) -> None:
    if ping := _ping_for(event, news.game):
        insist = event.reason == "nudge" or news.game.settings.pings != "never"
        news.ping(event.players, *ping, insist=insist)


def _ping_for(event: events.Reminded, game: Game) -> tuple[LiveCard, int] | None:
    """The ping, and the place of the card that it leads to."""
    number, for_the_roller = event.subject, event.reason in ("ready", "vetoed", "stalled")
    if result := find(game.results, number):
        return TellPing(number), result.place
    if conflict := find(game.conflicts, number):
        return CastPing(number) if for_the_roller else VotePing(number), conflict.place
    if door := find(game.doors, number):
        return FinalRollPing(number) if for_the_roller else StakePing(number), door.place
    if offered := OfferPing(number).subject_in(game):
        return OfferPing(number), offered[0].place
    request = RollRequestPing(number) if find(game.summonses, number) else ApprovalPing(number)
    return (request, 0) if request.is_open(game) else None


def _moved(news: Announcement) -> None:
    game = news.game
    if game.ended:
        news.post(GameEndCard())
    elif game.removal:
        news.post(ForwardingCard(game.removal.id), place=game.removal.former_place)
        news.post(TableCard())
        for each in reversed(list(open_cards(game))[:MOST_POSTED_AT_ONCE]):
            news.post(each.card)


def _point_to_more_dice(news: Announcement) -> None:
    """Tell the actor how to get dice when their Pool falls low, or they declare with it low."""
    game, before, player = news.game, news.before, news.outcome.entry.by
    has_fallen = game.pool_of(player) < before.pool_of(player)
    has_declared = game.conflict_of(player) and not before.conflict_of(player)
    if (has_fallen or has_declared) and is_low_on_dice(game, player):
        news.for_the_actor = news.for_the_actor or way_to_more_dice(game, player)


@lru_cache(maxsize=4096)
def card_at(address: str) -> LiveCard | None:
    """The live card that a `custom_id` or the database names."""
    kind, _dash, number = address.removeprefix(Panel.kind).partition("-")
    known = KINDS.get(kind)
    return known(int(number) if number.isdecimal() else 0) if known else None
