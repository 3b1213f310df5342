"""What the channel is told about death's door."""

from bot.cards.announcement import Announcement, add_event
from bot.cards.door.card import DoorCard
from bot.cards.door.pings import StakePing
from bot.ui.markup import escape
from rules.model import events
from rules.model.base import find
from rules.model.phrases import _
from rules.model.quorum import awaited


@add_event.register
def _changed(event: events.DoorChanged, news: Announcement) -> None:
    card, name = DoorCard(event.door), escape(event.who.name)
    match event.change:
        case "staked":
            news.update(card, _("{player} sets a stake for {name}.", player=news.actor, name=name))
        case "opened" | "reopened":
            if door := find(news.game.doors, event.door):
                news.post(card)
                stakers = [door.player, *awaited(news.game, door)] if door.wait else []
                news.ping(stakers, StakePing(door.id))
