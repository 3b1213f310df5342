"""The roller's side of a conflict: declaring, revising, gambling, nudging and withdrawing."""

from rules.actions.characters import OWN_TRAIT, enter_play
from rules.actions.cleanup import withdraw_intention
from rules.actions.roll_requests import own_request
from rules.actions.step import Action, KeepsUndo, Step
from rules.actions.waits import begin_wait, still_awaited
from rules.model import limits
from rules.model.base import find
from rules.model.events import ConflictChanged, Reminded
from rules.model.names import match
from rules.model.phrases import N_, _
from rules.model.quorum import is_vetoed
from rules.model.refusals import ConflictOpen, NotAllowed, OutOfDate
from rules.model.state import Conflict
from rules.model.text import Line

_GAMBLE_RANGE = N_("You can gamble 0 to {most}.")


class Intention(Action):
    """What a roller wants, what they would avoid, and at most one Trait, by name or id."""

    want: str = ""
    avoid: str = ""
    trait: int | str | None = None

    def stated_in(self, step: Step, conflict: Conflict) -> Conflict:
        traits = step.character.traits
        named = self.trait.strip() if isinstance(self.trait, str) else self.trait
        return conflict.but(
            want=step.rewritten(Line, self.want, conflict.want),
            avoid=step.rewritten(Line, self.avoid, conflict.avoid),
            trait=match(traits, named, OWN_TRAIT).id if named else None,
        )


class Declare(Intention):
    """Open a conflict. A draft enters play by declaring."""

    gamble: int = 0
    place: int = 0
    request: int | None = None
    """The call for a roll that it answers. What is left blank stays in the caller's words."""

    def apply(self, step: Step) -> None:
        if step.character_clear_of_door().draft:
            enter_play(step)
        if step.game.conflict_of(step.by):
            raise ConflictOpen(_("You already have a conflict open. Cast, revise or withdraw it."))
        step.check_promise(self.gamble, _GAMBLE_RANGE, instead_of=0, most=limits.GAMBLE)
        conflict = Conflict(
            id=step.new_id(),
            player=step.by,
            place=self.place,
            gamble=self.gamble,
            wait=begin_wait(step),
            thread=step.thread,
        )
        if self.request is not None:
            request = own_request(step, self.request)
            want, avoid = (t if t and t.text else None for t in (request.want, request.avoid))
            conflict = conflict.but(want=want, avoid=avoid)
        step.save(self.stated_in(step, conflict))
        step.change(summonses=tuple(s for s in step.game.summonses if s.player != step.by))
        step.emit(ConflictChanged(change="declared", conflict=conflict.id))


class OnConflict(Action):
    """An action on a conflict. A button names the conflict and the revision that it showed."""

    conflict: int | None = None
    revision: int | None = None

    def named(self, step: Step) -> Conflict | None:
        if self.conflict is None:
            return None
        if (conflict := find(step.game.conflicts, self.conflict)) is None:
            raise OutOfDate(_("That conflict is over: it has been cast or withdrawn."))
        if self.revision not in (None, conflict.revision):
            raise OutOfDate(_("That conflict has been revised. Read it again before you answer."))
        return conflict

    def own(self, step: Step) -> Conflict:
        conflict = self.named(step) or step.game.conflict_of(step.by)
        if conflict is None:
            step.character_clear_of_door()
            raise NotAllowed(_("You have no conflict open. Press New conflict first."))
        if conflict.player != step.by:
            raise NotAllowed(
                _("That is for the roller, {player}.", player=step.game.name_of(conflict.player))
            )
        return conflict


class Revise(Intention, OnConflict):
    """Restate the intention. Deals that it outdates go, and every vote that none has bought."""

    def apply(self, step: Step) -> None:
        was = self.own(step)
        conflict = self.stated_in(step, was)
        if conflict == was:
            raise NotAllowed(
                _(
                    "Nothing is changed, so the votes stand. Change what you want, what you would "
                    "avoid or your Trait. Or press Withdraw, behind More."
                )
            )
        if (conflict.want, conflict.avoid) != (was.want, was.avoid):
            conflict = conflict.but(offers=(), bargains=())
        lenders = {bargain.by for bargain in conflict.bargains}
        bought = tuple(ballot for ballot in conflict.ballots if ballot.player in lenders)
        step.save(
            conflict.but(
                revision=conflict.revision + 1, ballots=bought, gift=None, wait=begin_wait(step)
            )
        )
        step.emit(ConflictChanged(change="revised", conflict=conflict.id))


class Gamble(OnConflict):
    """Set aside this many dice for the roll. The votes stand."""

    dice: int

    def apply(self, step: Step) -> None:
        conflict = self.own(step)
        step.check_promise(self.dice, _GAMBLE_RANGE, instead_of=conflict.gamble, most=limits.GAMBLE)
        step.save(conflict.but(gamble=self.dice))
        step.emit(ConflictChanged(change="gambled", conflict=conflict.id))


class Withdraw(OnConflict):
    """Give up the intention. That is no failure, and no dice move."""

    def apply(self, step: Step) -> None:
        withdraw_intention(step, self.own(step).player)


class Nudge(OnConflict, KeepsUndo):
    """Ping those who have yet to vote, once for each wait."""

    def apply(self, step: Step) -> None:
        conflict = self.own(step)
        if is_vetoed(step.game, conflict) or not (waiting := still_awaited(step.game, conflict)):
            raise NotAllowed(_("You are not waiting for anyone, so there is nobody to nudge."))
        if conflict.wait.nudged:
            raise NotAllowed(_("You have nudged them once already. Cast when the wait is over."))
        step.save(conflict.but(wait=conflict.wait.but(nudged=True)))
        step.emit(Reminded(reason="nudge", subject=conflict.id, players=tuple(waiting)))
