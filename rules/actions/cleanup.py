"""Taking a player or a character out of whatever they were part of."""

from typing import Literal

from rules.actions.step import Step
from rules.model.base import without
from rules.model.events import CharacterChanged, ConflictChanged
from rules.model.state import share_of, shares_without


def withdraw_intention(step: Step, player: int) -> None:
    if conflict := step.game.conflict_of(player):
        step.change(conflicts=without(step.game.conflicts, conflict.id))
        step.emit(ConflictChanged(change="withdrawn", conflict=conflict.id))


def free_dice(step: Step, player: int) -> None:
    """Withdraw a player's intention, stakes and pledges. Their own door waits, with no stakes."""
    withdraw_intention(step, player)
    for door in step.game.doors:
        if door.player == player:
            step.save(door.but(wait=None, stakes=()))
        else:
            step.save(door.but(stakes=shares_without(door.stakes, player)))
    for nemesis in step.game.nemeses:
        if (collection := nemesis.collection) and share_of(collection.pledges, player):
            step.save(nemesis.but(collection=collection.without(player)))


def withdraw_votes(step: Step, player: int) -> None:
    for conflict in step.game.conflicts:
        ballots = tuple(ballot for ballot in conflict.ballots if ballot.player != player)
        offers = tuple(offer for offer in conflict.offers if offer.terms.by != player)
        bargains = tuple(terms for terms in conflict.bargains if terms.by != player)
        step.save(conflict.but(ballots=ballots, offers=offers, bargains=bargains))
    for result in step.game.results:
        if player in result.objectors and result.turn is None:
            step.save(result.but(objectors=tuple(p for p in result.objectors if p != player)))


def withdraw_brought(step: Step, player: int) -> None:
    brought, declined = (
        tuple(each for each in listing if each.player != player)
        for listing in (step.game.papers, step.game.declined)
    )
    step.change(papers=brought, declined=declined)


def end_character(step: Step, player: int, fate: Literal["retired", "died", "faded"]) -> None:
    character = step.sheet(player).but(hearing=None)  # Hidden lists stay unseen.
    free_dice(step, player)
    step.emit(CharacterChanged(change=fate, player=player, character=character))
    step.save_character(player, None)
    step.change_nemeses(lambda n: n.but(holders=tuple(h for h in n.holders if h != character.id)))
    game = step.game
    step.change(
        summonses=tuple(request for request in game.summonses if request.player != player),
        doors=tuple(door for door in game.doors if door.player != player),
        departed=without(game.departed, player),
        unclaimed=without(game.unclaimed, player),
    )
