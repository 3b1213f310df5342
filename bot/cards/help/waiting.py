"""Everything that waits for one player."""

from collections.abc import Iterator

from bot.cards.character.brought import BroughtCard
from bot.cards.character.card import CharacterCard
from bot.cards.conflict.card import ConflictCard
from bot.cards.conflict.roll_request import RollRequestCard
from bot.cards.door.card import DoorCard
from bot.cards.live import LiveCard
from bot.cards.names import character_name, player_name
from bot.cards.result.card import ResultCard
from bot.cards.scene.card import SceneCard, scene_name
from bot.ui.markup import escape
from rules.actions.suggestions import still_listening
from rules.actions.waits import still_awaited
from rules.model.memory import is_asked_for
from rules.model.phrases import _
from rules.model.quorum import awaited, is_vetoed
from rules.model.state import Conflict, Game

Waiting = tuple[str, LiveCard]


def waiting_for(game: Game, player: int) -> list[Waiting]:
    """Oldest first, as ids are given out in order."""
    every = (
        *_scenes(game, player),
        *_rolls(game, player),
        *_tellings(game, player),
        *_drafts(game, player),
        *_requests(game, player),
    )
    return sorted(every, key=lambda waiting: waiting[1].number)


def _scenes(game: Game, player: int) -> Iterator[Waiting]:
    for scene in game.scenes:
        if scene.setter == player and not scene.is_under_way:
            asking = _("Set {scene}, aloud or in writing.", scene=scene_name(game, scene))
            yield f"🎬 {asking}", SceneCard(scene.id)


def _rolls(game: Game, player: int) -> Iterator[Waiting]:
    card: LiveCard
    for conflict in game.conflicts:
        card, name = ConflictCard(conflict.id), character_name(game, conflict.player)
        if conflict.player == player:
            yield _own_conflict(game, conflict), card
        elif player in awaited(game, conflict) and player == game.gm:
            yield "⏳ " + _("Give dice to {name}’s roll.", name=name), card
        elif player in awaited(game, conflict):
            yield "⏳ " + _("Vote on {name}’s conflict.", name=name), card
    for door in game.doors:
        card, name = DoorCard(door.id), character_name(game, door.player)
        if door.player == player:
            yield "💀 " + _("Stake dice and roll for your life, or accept death."), card
        elif player in awaited(game, door):
            yield "💀 " + _("Stake dice on {name}’s life.", name=name), card


def _own_conflict(game: Game, conflict: Conflict) -> str:
    if is_vetoed(game, conflict):
        return "⛔ " + _("Your conflict is vetoed: revise it, or take an offer.")
    if conflict.offers:
        return "💬 " + _("Your conflict has an offer.")
    if still_awaited(game, conflict):
        return "🎲 " + _("Choose your gamble, and cast once the others have answered.")
    return "🎲 " + _("Cast your conflict.")


def _tellings(game: Game, player: int) -> Iterator[Waiting]:
    for result in game.results:
        if is_asked_for(game, result) and result.narrator == player:
            card, name = ResultCard(result.id), escape(result.roll.who.name)
            yield "📖 " + _("Narrate {name}’s roll, aloud or in writing.", name=name), card


def _requests(game: Game, player: int) -> Iterator[Waiting]:
    for request in (each for each in game.summonses if each.player == player):
        card, caller = RollRequestCard(request.id), player_name(game, request.by)
        yield "🔔 " + _("{player} calls on you for a roll.", player=caller), card
    for brought in game.papers if player == game.host else ():
        name = escape(brought.character.name)
        yield "📄 " + _("Approve or decline {name}.", name=name), BroughtCard(brought.id)
    if player != game.host and (own := game.brought_by(player)):
        name = escape(own.character.name)
        yield "📄 " + _("{name} waits for the host’s approval.", name=name), BroughtCard(own.id)


def _drafts(game: Game, player: int) -> Iterator[Waiting]:
    for owner in game.players:
        if (draft := owner.character) and draft.draft:
            card = CharacterCard(draft.id)
            if owner.id == player:
                yield "✏️ " + _("Finish your draft, and press Ready."), card
            elif player in still_listening(game, owner.id):
                yield "🎙️ " + _("Write a list for {name}.", name=escape(draft.name)), card
