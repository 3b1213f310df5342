"""What the channel is told about a conflict, and the pings to those whom a roll waits for."""

from bot.cards.announcement import Announcement
from bot.cards.conflict.card import VOTE_MARKS, ConflictCard
from bot.cards.conflict.pings import CastPing, OfferPing, VotePing
from bot.cards.conflict.roll_request import RollRequestCard
from bot.cards.door.pings import FinalRollPing, StakePing
from bot.cards.names import player_name
from rules.model import events
from rules.model.attention import worth_a_ping
from rules.model.base import find
from rules.model.phrases import N_, _, ngettext
from rules.model.quorum import awaited
from rules.model.state import Choice

_VOTED: dict[Choice, str] = {
    "lend": N_("{player} lends a die on {roller}’s roll."),
    "accept": N_("{player} accepts {roller}’s roll."),
    "veto": N_("{player} vetoes {roller}’s roll."),
}


def announce(
    news: Announcement,
    event: events.ConflictChanged | events.Voted | events.Reminded | events.RollRequestChanged,
) -> None:
    match event:
        case events.ConflictChanged():
            _changed(news, event)
        case events.Voted():
            _voted(news, event)
        case events.RollRequestChanged():
            _roll_requested(news, event)
        case events.Reminded():
            _reminded(news, event)


def _changed(news: Announcement, event: events.ConflictChanged) -> None:
    card, actor = ConflictCard(event.conflict), news.actor
    conflict = find(news.game.conflicts, event.conflict)
    if conflict is None or event.change == "withdrawn":
        news.update(card, _("{player} withdraws an intention.", player=actor))
        return
    match event.change:
        case "declared":
            news.post(card)
            news.ping(awaited(news.game, conflict), VotePing(conflict.id))
        case "revised":
            news.update(card, _("{player} revises their intention.", player=actor))
            news.ping(awaited(news.game, conflict), VotePing(conflict.id))
        case "offered":
            news.update(card, _("{player} makes an offer.", player=actor))
            news.ping([conflict.player], OfferPing(conflict.offers[-1].id))
        case "bargained":
            news.update(card, _("{player} takes an offer.", player=actor))
        case "gambled":
            news.update(
                card,
                ngettext(
                    "{player} gambles {count} die.",
                    "{player} gambles {count} dice.",
                    conflict.gamble,
                    player=actor,
                ),
            )
        case "given":
            news.update(
                card,
                ngettext(
                    "{player} gives {count} die.",
                    "{player} gives {count} dice.",
                    conflict.gift or 0,
                    player=actor,
                ),
            )


def _voted(news: Announcement, event: events.Voted) -> None:
    if conflict := find(news.game.conflicts, event.conflict):
        roller = player_name(news.game, conflict.player)
        receipt = _(_VOTED[event.choice], player=news.actor, roller=roller)
        news.update(ConflictCard(conflict.id), f"{VOTE_MARKS[event.choice]} {receipt}")


def _roll_requested(news: Announcement, event: events.RollRequestChanged) -> None:
    card = RollRequestCard(event.summons)
    if request := find(news.game.summonses, event.summons):
        news.post(card, worth_a_ping(news.game, [request.player], news.outcome.entry.at))
    else:
        news.update(card, _("{player} lets a call for a roll pass.", player=news.actor))


def _reminded(news: Announcement, event: events.Reminded) -> None:
    for_the_roller = event.reason in ("ready", "vetoed", "stalled")
    if conflict := find(news.game.conflicts, event.subject):
        call = CastPing(conflict.id) if for_the_roller else VotePing(conflict.id)
        news.ping(event.players, call, conflict.place, insist=event.reason == "nudge")
    elif door := find(news.game.doors, event.subject):
        to_the_door = FinalRollPing(door.id) if for_the_roller else StakePing(door.id)
        news.ping(event.players, to_the_door, door.place)
