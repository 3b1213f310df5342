"""What the channel is told about a conflict, and the calls to those whom a roll waits for."""

from typing import assert_never

from bot.cards.announcement import Announcement, Ping
from bot.cards.conflict.calls import CastCall, OfferCall, VoteCall
from bot.cards.conflict.card import VOTE_MARKS, ConflictCard
from bot.cards.conflict.summons import SummonsCard
from bot.cards.door.calls import FinalRollCall, StakeCall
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
    event: events.ConflictChanged | events.Voted | events.Called | events.Summoned,
) -> None:
    match event:
        case events.ConflictChanged():
            _changed(news, event)
        case events.Voted():
            _voted(news, event)
        case events.Summoned():
            _summoned(news, event)
        case events.Called():
            _called(news, event)
        case _:
            assert_never(event)


def _changed(news: Announcement, event: events.ConflictChanged) -> None:
    card, actor = ConflictCard(event.conflict), news.actor
    conflict = find(news.game.conflicts, event.conflict)
    if conflict is None or event.change == "withdrawn":
        news.update(card, _("{player} withdraws an intention.", player=actor))
        return
    match event.change:
        case "declared":
            news.post(card)
            news.fetch(awaited(news.game, conflict), VoteCall(conflict.id))
        case "revised":
            news.update(card, _("{player} revises their intention.", player=actor))
            news.fetch(awaited(news.game, conflict), VoteCall(conflict.id))
        case "offered":
            news.update(card, _("{player} makes an offer.", player=actor))
            news.fetch([conflict.player], OfferCall(conflict.offers[-1].id))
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
        case _:
            assert_never(event.change)


def _voted(news: Announcement, event: events.Voted) -> None:
    if conflict := find(news.game.conflicts, event.conflict):
        roller = player_name(news.game, conflict.player)
        receipt = _(_VOTED[event.choice], player=news.actor, roller=roller)
        news.update(ConflictCard(conflict.id), f"{VOTE_MARKS[event.choice]} {receipt}")


def _summoned(news: Announcement, event: events.Summoned) -> None:
    card = SummonsCard(event.summons)
    if summons := find(news.game.summonses, event.summons):
        pinged = worth_a_ping(news.game, [summons.player], news.outcome.entry.at)
        news.posts.append(Ping(card, tuple(pinged), 0))
    else:
        news.update(card, _("{player} lets a call for a roll pass.", player=news.actor))


def _called(news: Announcement, event: events.Called) -> None:
    for_the_roller = event.reason in ("ready", "vetoed", "stalled")
    if conflict := find(news.game.conflicts, event.subject):
        call = CastCall(conflict.id) if for_the_roller else VoteCall(conflict.id)
        news.fetch(event.players, call, conflict.place, insist=event.reason == "nudge")
    elif door := find(news.game.doors, event.subject):
        to_the_door = FinalRollCall(door.id) if for_the_roller else StakeCall(door.id)
        news.fetch(event.players, to_the_door, door.place)
