"""What can become of a result until it expires: a Monologue traded for a die, or cut short."""

from typing import Literal

from rules.actions.casting import name_narrator, time_to_remind
from rules.actions.step import Action, KeepsUndo, Step
from rules.model.base import find
from rules.model.events import ResultChanged
from rules.model.phrases import _
from rules.model.quorum import enough, judges
from rules.model.refusals import NotAllowed, OutOfDate
from rules.model.state import Game, Result, Turn


def open_result(game: Game, result: int) -> Result:
    found = find(game.results, result)
    if found is None or found.has_expired:
        raise OutOfDate(
            _(
                "That result is settled: its character has cast again, or its session ended. It "
                "can still be narrated."
            )
        )
    return found


def may_trade(game: Game, result: Result) -> bool:
    allowed = game.ruleset.winner_may_take_a_die or game.settings.trade_monologue
    is_unused = result.narration is None and result.narrator == result.roller
    return allowed and is_standing_victory(result) and is_unused


def is_standing_victory(result: Result) -> bool:
    return result.roll.outcome == "victory" and result.turn is None and not result.has_expired


class TakeDie(Action):
    """Take one die in place of the Monologue. Another player narrates the success."""

    result: int

    def apply(self, step: Step) -> None:
        result = open_result(step.game, self.result)
        if step.by != result.roller:
            raise NotAllowed(
                _("That choice is the winner’s, {player}.", player=step.game.name_of(result.roller))
            )
        if not may_trade(step.game, result):
            raise OutOfDate(_("This Monologue can no longer be traded for a die."))
        if step.character.id != result.roll.who.character:
            raise OutOfDate(_("That character has left the story."))
        narrator = name_narrator(step, step.by, result.voters)
        event = ResultChanged(
            change="traded", result=result.id, who=result.roll.who, narrator=narrator
        )
        moves = (*result.moves, step.take_dice(1, "trade", event))
        traded = result.but(turn="traded", narrator=narrator, moves=moves, objectors=())
        step.save(traded.but(remind_at=time_to_remind(step)))
        step.emit(event)


class EndMonologue(KeepsUndo):
    """Ask to end a Monologue of Victory. It takes enough of the others."""

    result: int

    def apply(self, step: Step) -> None:
        result = open_result(step.game, self.result)
        if not is_standing_victory(result):
            raise OutOfDate(_("There is no Monologue to end on that result."))
        if step.by in (result.roller, result.narrator):
            raise NotAllowed(_("This is your own Monologue. It ends when you finish it."))
        object_to(step, result, "cut_short")


class Relent(KeepsUndo):
    """Take back one's voice against a result, before enough of the others have joined it."""

    result: int

    def apply(self, step: Step) -> None:
        result = open_result(step.game, self.result)
        if result.turn:
            raise OutOfDate(_("The table has decided that, so it is too late to take it back."))
        if step.by not in result.objectors:
            raise OutOfDate(_("You have said nothing against this result."))
        step.save(result.but(objectors=tuple(p for p in result.objectors if p != step.by)))
        step.emit(ResultChanged(change="objected", result=result.id, who=result.roll.who))


def object_to(step: Step, result: Result, verdict: Literal["cut_short", "deadly"]) -> bool:
    """Add the actor's voice against a result, and return whether that made enough."""
    bench = judges(step.game, result)
    if step.by not in bench:
        raise NotAllowed(_("That is for the GM to say."))
    objectors = tuple(player for player in bench if player in (*result.objectors, step.by))
    if len(objectors) >= enough(bench):
        turn(step, result.but(objectors=objectors), verdict)
        return True
    if step.by in result.objectors:
        raise NotAllowed(
            _("You have already said so. One more player must agree."),
            _("You can take it back, behind More."),
        )
    step.save(result.but(objectors=objectors))
    step.emit(ResultChanged(change="objected", result=result.id, who=result.roll.who))
    return False


def turn(step: Step, result: Result, to: Turn) -> None:
    step.save(result.but(turn=to, is_withheld=to == "cut_short" and result.narration is not None))
    step.emit(ResultChanged(change=to, result=result.id, who=result.roll.who))
