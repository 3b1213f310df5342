"""Which live cards are posted again, by `/poolaris table` and after a move."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.cards.character.brought import BroughtCard
from bot.cards.character.card import CharacterCard
from bot.cards.conflict.card import ConflictCard
from bot.cards.conflict.roll_request import RollRequestCard
from bot.cards.door.card import DoorCard
from bot.cards.live import LiveCard
from bot.cards.nemesis.card import NemesisCard
from bot.cards.nemesis.crossing_off import CollectionCard, FallenCard
from bot.cards.result.card import ResultCard
from bot.cards.scene.card import SceneCard
from bot.cards.session.roll_call import RollCallCard
from rules.model.state import Game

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
    yield from (OpenCard(SceneCard(scene.id), scene.place or None) for scene in game.scenes)
    yield from (OpenCard(RollRequestCard(request.id)) for request in game.summonses)
    yield from (OpenCard(BroughtCard(brought.id)) for brought in game.papers)
    yield from (OpenCard(RollCallCard(call.id)) for call in [game.roll_call] if call)
    for player in game.players:
        if player.character and player.character.draft:
            yield OpenCard(CharacterCard(player.character.id))
    for enemy in game.nemeses:
        if enemy.encounter is not None:
            yield OpenCard(NemesisCard(enemy.id), enemy.encounter)
    yield from (OpenCard(CollectionCard(n.collection.id)) for n in game.nemeses if n.collection)
    yield from (OpenCard(FallenCard(fallen.id)) for fallen in game.fallen[-1:])
