"""Calling on another player for a roll. It is theirs to declare, in their own words."""

from rules.actions.step import KeepsUndo, Step
from rules.model.base import find, without
from rules.model.events import RollRequestChanged
from rules.model.phrases import N_, _
from rules.model.refusals import NotAllowed, still_there
from rules.model.state import Game, RollRequest
from rules.model.text import Line


class RequestRoll(KeepsUndo):
    player: int
    want: str = ""
    avoid: str = ""

    def apply(self, step: Step) -> None:
        called, game = step.person(self.player), step.game
        step.sheet(called.id)
        if game.conflict_of(called.id) or game.door_of(called.id):
            raise NotAllowed(_("{player} has a roll open already.", player=called.name))
        want, avoid = Line.maybe(self.want, step.by), Line.maybe(self.avoid, step.by)
        request = RollRequest(
            id=step.new_id(), player=called.id, by=step.by, want=want, avoid=avoid
        )
        step.change(summonses=(*(s for s in game.summonses if s.player != called.id), request))
        step.emit(RollRequestChanged(change="called_on", summons=request.id))


class Dismiss(KeepsUndo):
    summons: int

    def apply(self, step: Step) -> None:
        request = open_request(step.game, self.summons)
        if step.by not in (request.player, request.by):
            raise _not_for_you(step.game, request)
        step.change(summonses=without(step.game.summonses, request.id))
        step.emit(RollRequestChanged(change="dismissed", summons=request.id))


def open_request(game: Game, request: int) -> RollRequest:
    return still_there(
        find(game.summonses, request), N_("Nobody is asking for that roll any more.")
    )


def own_request(step: Step, number: int) -> RollRequest:
    if (request := open_request(step.game, number)).player != step.by:
        raise _not_for_you(step.game, request)
    return request


def _not_for_you(game: Game, request: RollRequest) -> NotAllowed:
    return NotAllowed(_("That call is for {player}.", player=game.name_of(request.player)))
