"""After the cast: narrating a result, trading a Monologue for a die, and cutting one short."""

from typing import Literal

from rules.actions.casting import name_narrator, tells_own_defeat
from rules.actions.step import Action, Step
from rules.model.base import find
from rules.model.events import Narrated, Noted, NoteKey, ResultChanged
from rules.model.phrases import _
from rules.model.quorum import enough, judges
from rules.model.refusals import NotAllowed, NotFound, OutOfDate
from rules.model.state import Game, Result, Turn
from rules.model.text import Narration


def may_trade(game: Game, result: Result) -> bool:
    allowed = game.ruleset.winner_may_take_a_die or game.settings.trade_monologue
    return allowed and is_standing_victory(result) and result.narration is None


def is_standing_victory(result: Result) -> bool:
    return result.roll.outcome == "victory" and result.turn is None


def is_own_defeat(game: Game, result: Result) -> bool:
    return result.narrator == result.roller and tells_own_defeat(game, result.roll)


def why_not_narrate(game: Game, result: Result, player: int) -> str | None:
    narrator = game.name_of(result.narrator)
    if result.turn == "cut_short":
        return _("That Monologue was cut short, and narration has passed on.")
    if player == result.narrator:
        return None
    if result.narration:
        return _("{name} has already narrated this.", name=narrator)
    if result.roll.is_monologue(result.turn) or is_own_defeat(game, result):
        return _("This Monologue belongs to {name}.", name=narrator)
    if player == result.roller:
        refusal = _("Another player narrates this one: {name} was named.", name=narrator)
        return refusal if judges(game, result) else None
    if game.ruleset.has_gm and player != game.gm:
        return _("{name} narrates this one.", name=narrator)
    return None


def result_to_narrate(game: Game, player: int, named: int | None = None) -> Result:
    """The result named, or else the latest that awaits this player, or that they may tell."""
    if named is not None:
        result = open_result(game, named)
        if reason := why_not_narrate(game, result, player):
            raise NotAllowed(reason)
        return result
    if not game.results:
        raise NotFound(_("There is no result to narrate yet. Cast a conflict first."))
    allowed = [r for r in reversed(game.results) if not why_not_narrate(game, r, player)]
    if not allowed:
        raise NotAllowed(why_not_narrate(game, game.results[-1], player))
    own = [result for result in allowed if result.narrator == player]
    if own and own[0].narration is None:
        return own[0]
    if allowed[0].narration and any(result.narration is None for result in own):
        raise NotFound(
            _(
                "That could rewrite your last narration, or tell an earlier roll. Press "
                "Narrate on the result that you mean."
            )
        )
    return allowed[0]


def open_result(game: Game, result: int) -> Result:
    if (found := find(game.results, result)) is None:
        raise OutOfDate(
            _("That result is settled: its character has cast again, or its session ended.")
        )
    return found


class Narrate(Action):
    """Tell how a result came about, or rewrite one's telling."""

    undo = "leaves"

    text: str
    result: int | None = None

    def apply(self, step: Step) -> None:
        result = result_to_narrate(step.game, step.by, self.result)
        narration = Narration.write(self.text, step.by)
        step.save(result.but(narration=narration, narrator=step.by))
        step.emit(Narrated(result=result.id, narration=narration))


class AddNote(Action):
    """Add one's own words to the chronicle. Adding under the same key again replaces them."""

    undo = "leaves"

    key: NoteKey
    text: str

    def apply(self, step: Step) -> None:
        step.emit(Noted(key=self.key, note=Narration.write(self.text, step.by)))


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
        event = ResultChanged(change="traded", result=result.id, who=result.roll.who)
        move = step.take_dice(1, "trade", event)
        narrator = name_narrator(step, step.by, result.voters)
        moves = (*result.moves, move)
        step.save(result.but(turn="traded", narrator=narrator, moves=moves, objectors=()))
        step.emit(event)


class EndMonologue(Action):
    """Ask to end a Monologue of Victory. It takes enough of the others."""

    undo = "leaves"

    result: int

    def apply(self, step: Step) -> None:
        result = open_result(step.game, self.result)
        if not is_standing_victory(result):
            raise OutOfDate(_("There is no Monologue to end on that result."))
        if step.by == result.roller:
            raise NotAllowed(_("This is your own Monologue. It ends when you finish it."))
        object_to(step, result, "cut_short")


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
        raise NotAllowed(_("You have already said so. It takes one more of the others."))
    step.save(result.but(objectors=objectors))
    step.emit(ResultChanged(change="objected", result=result.id, who=result.roll.who))
    return False


def turn(step: Step, result: Result, to: Turn) -> None:
    step.save(result.but(turn=to))
    step.emit(ResultChanged(change=to, result=result.id, who=result.roll.who))
