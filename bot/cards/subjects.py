"""Every subject: the events that it announces, and its kinds of live card."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, assert_never

from bot.cards.announcement import Announcement
from bot.cards.character import announcements as character
from bot.cards.character.brought import BroughtCard
from bot.cards.character.card import CharacterCard
from bot.cards.conflict import announcements as conflict
from bot.cards.conflict.card import ConflictCard
from bot.cards.conflict.roll_request import RollRequestCard
from bot.cards.door import announcements as door
from bot.cards.door.card import DoorCard
from bot.cards.live import KINDS, LiveCard, Panel
from bot.cards.nemesis import announcements as nemesis
from bot.cards.nemesis.calling import is_low_on_dice, way_to_more_dice
from bot.cards.nemesis.card import NemesisCard
from bot.cards.nemesis.crossing_off import CollectionCard, FallenCard
from bot.cards.nemesis.tidings import TidingsCard
from bot.cards.result import announcements as result
from bot.cards.result.card import ResultCard
from bot.cards.session import announcements as session
from bot.cards.session.roll_call import RollCallCard
from bot.cards.story import announcements as story
from bot.cards.table import announcements as table
from bot.cards.table.card import TableCard
from bot.cards.table.moving import ForwardingCard
from bot.cards.table.welcome import ended_card
from rules.model import events
from rules.model.state import Game, PoolMove
from rules.store import Outcome


def announce(outcome: Outcome) -> Announcement:
    announcement = Announcement(outcome)
    if outcome.table.home != outcome.before.home:
        _moved(announcement)
    if outcome.before.game.ended:
        return announcement
    for event, moves in outcome.entry.with_moves():
        _add(announcement, event, moves)
    _point_to_more_dice(announcement)
    return announcement


def _add(announcement: Announcement, event: events.Event, moves: Sequence[PoolMove]) -> None:
    match event:
        case events.TableEvent():
            table.announce(announcement, event)
        case events.CharacterEvent():
            character.announce(announcement, event, moves)
        case events.Reminded(reason="untold"):
            result.remind(announcement, event)
        case events.ConflictEvent():
            conflict.announce(announcement, event)
        case events.ResultEvent():
            result.announce(announcement, event, moves)
        case events.DoorEvent():
            door.announce(announcement, event)
        case events.NemesisEvent():
            nemesis.announce(announcement, event)
        case events.SessionEvent():
            session.announce(announcement, event, moves)
        case events.StoryEvent():
            story.announce(announcement, event)
        case events.PoolChanged():
            pass  # It is shown with the event that caused it.
        case _:
            assert_never(event)


def _moved(news: Announcement) -> None:
    game = news.game
    if game.ended:
        news.say(ended_card(game))
    elif game.removal:
        news.post(ForwardingCard(game.removal.id), place=game.removal.former_place)
        news.post(TableCard())
        for each in reversed(list(open_cards(game))[:MOST_POSTED_AT_ONCE]):
            news.post(each.card)


def _point_to_more_dice(news: Announcement) -> None:
    """When a Pool falls that low, and when its player next needs it."""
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


MOST_POSTED_AT_ONCE = 12


class OpenCard(NamedTuple):
    card: LiveCard
    place: int | None = None


def open_cards(game: Game) -> Iterator[OpenCard]:
    """The cards that someone may need to press, most urgent first."""
    for at_door in game.doors:
        yield OpenCard(DoorCard(at_door.id), at_door.place)
    for intention in game.conflicts:
        yield OpenCard(ConflictCard(intention.id), intention.place)
    for latest in [each for each in game.results if not each.has_expired][-1:]:
        yield OpenCard(ResultCard(latest.id), latest.place)
    yield from (OpenCard(RollRequestCard(request.id)) for request in game.summonses)
    yield from (OpenCard(BroughtCard(brought.id)) for brought in game.papers)
    yield from (OpenCard(RollCallCard(call.id)) for call in [game.roll_call] if call)
    yield from (OpenCard(TidingsCard(t.id)) for t in game.tidings if t.change == "crossed_off")
    for player in game.players:
        if player.character and player.character.draft:
            yield OpenCard(CharacterCard(player.character.id))
    for enemy in game.nemeses:
        if enemy.encounter is not None:
            yield OpenCard(NemesisCard(enemy.id), enemy.encounter)
    yield from (OpenCard(CollectionCard(n.collection.id)) for n in game.nemeses if n.collection)
    yield from (OpenCard(FallenCard(fallen.id)) for fallen in game.fallen[-1:])
