"""Calling on another player for a roll. It is theirs to declare, in their own words."""

from rules.actions.step import Action, Step
from rules.model.base import find, without
from rules.model.events import Summoned
from rules.model.phrases import _
from rules.model.refusals import NotAllowed, OutOfDate
from rules.model.state import Game, Summons
from rules.model.text import Line


class CallOn(Action):
    undo = "leaves"

    player: int
    want: str = ""
    avoid: str = ""

    def apply(self, step: Step) -> None:
        called, game = step.seated(self.player), step.game
        step.sheet(called.id)
        if game.conflict_of(called.id) or game.door_of(called.id):
            raise NotAllowed(_("{player} has a roll open already.", player=called.name))
        want, avoid = Line.maybe(self.want, step.by), Line.maybe(self.avoid, step.by)
        summons = Summons(id=step.new_id(), player=called.id, by=step.by, want=want, avoid=avoid)
        step.change(summonses=(*(s for s in game.summonses if s.player != called.id), summons))
        step.emit(Summoned(change="called_on", summons=summons.id))


class Dismiss(Action):
    undo = "leaves"

    summons: int

    def apply(self, step: Step) -> None:
        summons = open_summons(step.game, self.summons)
        if step.by not in (summons.player, summons.by):
            raise not_for_you(step.game, summons)
        step.change(summonses=without(step.game.summonses, summons.id))
        step.emit(Summoned(change="dismissed", summons=summons.id))


def open_summons(game: Game, summons: int) -> Summons:
    if (found := find(game.summonses, summons)) is None:
        raise OutOfDate(_("That call for a roll is over."))
    return found


def not_for_you(game: Game, summons: Summons) -> NotAllowed:
    return NotAllowed(_("That call is for {player}.", player=game.name_of(summons.player)))
