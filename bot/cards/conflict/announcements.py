"""What the channel is told about a conflict, and the calls to those whom a roll waits for."""

from collections.abc import Sequence
from typing import assert_never

from bot.cards.announcement import Announcement
from bot.cards.conflict.card import VOTE_MARKS, ConflictCard
from bot.cards.door import call_to_the_door
from bot.cards.names import character_name, player_name
from bot.ui.markup import countdown
from rules.model import events
from rules.model.base import find
from rules.model.phrases import N_, _, ngettext
from rules.model.quorum import awaited
from rules.model.state import Choice, Conflict

_VOTED: dict[Choice, str] = {
    "lend": N_("{player} lends a die on {roller}’s roll."),
    "accept": N_("{player} accepts {roller}’s roll."),
    "veto": N_("{player} vetoes {roller}’s roll."),
}
_CALLS_TO_A_CONFLICT = {
    "declared": N_("{name} calls for a roll."),
    "revised": N_(
        "{name}’s conflict is revised, so it needs your answer again. The wait ends {time}."
    ),
    "nudge": N_("{name}’s conflict is waiting for you. The wait ends {time}."),
    "reminder": N_("A reminder that {name}’s conflict is waiting for you. The wait ends {time}."),
    "ready": N_("{name}’s conflict is ready to cast."),
    "vetoed": N_("{name}’s conflict is vetoed. Bargain, revise or withdraw."),
}


def announce(
    news: Announcement, event: events.ConflictChanged | events.Voted | events.Called
) -> None:
    match event:
        case events.ConflictChanged():
            _changed(news, event)
        case events.Voted():
            _voted(news, event)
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
            _call(news, "declared", conflict, awaited(news.game, conflict))
        case "revised":
            news.update(card, _("{player} revises their intention.", player=actor))
            _call(news, "revised", conflict, awaited(news.game, conflict))
        case "offered":
            news.update(card, _("{player} makes an offer.", player=actor))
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


def _called(news: Announcement, event: events.Called) -> None:
    if conflict := find(news.game.conflicts, event.subject):
        _call(news, event.reason, conflict, event.players)
    elif door := find(news.game.doors, event.subject):
        call_to_the_door(news, door, event)


def _call(news: Announcement, reason: str, conflict: Conflict, players: Sequence[int]) -> None:
    name, time = character_name(news.game, conflict.player), countdown(conflict.wait.deadline)
    text = _(_CALLS_TO_A_CONFLICT[reason], name=name, time=time)
    buried = reason in ("reminder", "ready", "vetoed")
    news.fetch(players, text, ConflictCard(conflict.id), conflict.place, buried=buried)
