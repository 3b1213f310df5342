"""What the channel is told about a conflict."""

from functools import partial

from bot.cards.announcement import Announcement, add_event
from bot.cards.conflict.card import VOTE_MARKS, ConflictCard
from bot.cards.conflict.pings import OfferPing, VotePing
from bot.cards.conflict.roll_request import RollRequestCard
from bot.cards.names import player_name
from rules.model import events
from rules.model.attention import pings_at_once
from rules.model.base import find
from rules.model.phrases import N_, _, ngettext
from rules.model.quorum import awaited
from rules.model.state import Choice, Conflict, Game

_VOTED: dict[Choice, str] = {
    "lend": N_("{player} lends a die on {roller}’s roll."),
    "accept": N_("{player} accepts {roller}’s roll."),
    "veto": N_("{player} vetoes {roller}’s roll."),
}


@add_event.register
def _changed(event: events.ConflictChanged, news: Announcement) -> None:
    card, actor = ConflictCard(event.conflict), news.actor
    conflict = find(news.game.conflicts, event.conflict)
    if conflict is None or event.change == "withdrawn":
        news.update(card, _("{player} withdraws a conflict.", player=actor))
        return
    match event.change:
        case "declared":
            news.post(card)
            news.ping(awaited(news.game, conflict), VotePing(conflict.id))
        case "revised":
            news.update(card, _("{player} revises their conflict.", player=actor))
            news.ping(awaited(news.game, conflict), VotePing(conflict.id))
        case "offered":
            was = find(news.before.conflicts, conflict.id) or conflict
            template = (
                N_("{player} makes an offer.")
                if was.voted("lend") == conflict.voted("lend")
                else N_("{player} takes their die back, and makes an offer for it.")
            )
            news.update(card, _(template, player=actor))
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


@add_event.register
def _voted(event: events.Voted, news: Announcement) -> None:
    if conflict := find(news.game.conflicts, event.conflict):
        receipt = partial(_vote_in_words, news.game, conflict, news.actor, event.choice)
        news.update(ConflictCard(conflict.id), receipt)


def _vote_in_words(game: Game, conflict: Conflict, voter: str, choice: Choice) -> str:
    roller = player_name(game, conflict.player)
    return f"{VOTE_MARKS[choice]} " + _(_VOTED[choice], player=voter, roller=roller)


@add_event.register
def _roll_requested(event: events.RollRequestChanged, news: Announcement) -> None:
    card = RollRequestCard(event.summons)
    if request := find(news.game.summonses, event.summons):
        news.post(card, [request.player] if pings_at_once(news.game) else [])
    else:
        news.update(card, _("{player} lets a call for a roll pass.", player=news.actor))
