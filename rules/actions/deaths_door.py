"""Death's door: holding a failure deadly, friends' stakes, the final roll, accepting death."""

from rules.actions.casting import Source, name_narrator, record, result_of, shows, throw
from rules.actions.characters import owner_of
from rules.actions.cleanup import end_character, free_dice
from rules.actions.monologues import object_to, open_result, turn
from rules.actions.seats import note_who_missed
from rules.actions.step import Action, KeepsUndo, Step
from rules.actions.waits import begin_wait, check_wait_is_over
from rules.model import limits
from rules.model.base import find, without
from rules.model.events import DoorChanged
from rules.model.phrases import N_, _
from rules.model.refusals import NotAllowed, OutOfDate, StillWaiting, still_there
from rules.model.state import Door, Result, Roll, Share, share_of, shares_without


def may_be_deadly(result: Result) -> bool:
    return result.roll.facts.is_failure and result.turn is None and not result.has_expired


class HoldDeadly(KeepsUndo):
    """Hold a failure deadly. It takes enough of the others, or the roller's own word."""

    result: int

    def apply(self, step: Step) -> None:
        result = open_result(step.game, self.result)
        if not may_be_deadly(result):
            raise OutOfDate(_("Only a failure can be deadly, and only once."))
        owner = owner_of(step, result.roll.who.character)
        if step.by == owner:
            turn(step, result, "deadly")
        elif not object_to(step, result, "deadly"):
            return
        step.end_undo()
        free_dice(step, owner)
        present = find(step.game.present, owner)
        wait = begin_wait(step) if present else None
        door = Door(
            id=step.new_id(), player=owner, place=result.place, wait=wait, thread=result.thread
        )
        step.save(door)
        step.emit(DoorChanged(change="opened", door=door.id, who=step.who(owner)))


class AtDoor(Action):
    door: int

    def named(self, step: Step) -> Door:
        gone = N_("That character is no longer at death’s door.")
        return still_there(find(step.game.doors, self.door), gone)

    def own(self, step: Step) -> Door:
        door = self.named(step)
        if door.player != step.by:
            raise NotAllowed(_("That choice is {player}’s.", player=step.game.name_of(door.player)))
        return door


class Stake(AtDoor):
    """Set dice aside for a final roll, one's own or a friend's. A stake of none is an answer."""

    dice: int

    def apply(self, step: Step) -> None:
        door = self.named(step)
        if door.wait is None and door.player != step.by:
            raise NotAllowed(
                _(
                    "The final roll waits until {player} is back.",
                    player=step.game.name_of(door.player),
                )
            )
        if self.dice:
            if step.character.draft:
                raise NotAllowed(_("A draft has no dice to stake yet. Press Ready on it first."))
            staked = share_of(door.stakes, step.by)
            step.check_promise(
                self.dice, N_("You can stake 0 to {most}."), instead_of=staked, most=limits.GAMBLE
            )
        stake = Share(player=step.by, dice=self.dice)
        step.save(door.but(stakes=(*shares_without(door.stakes, step.by), stake)))
        step.emit(DoorChanged(change="staked", door=door.id, who=step.who(door.player)))


class FinalRoll(AtDoor):
    """Cast every stake. All of them are lost, and on a 1 the character lives."""

    def apply(self, step: Step) -> None:
        door = self.own(step)
        if door.wait is None:
            raise NotAllowed(
                _("Choose your own stake first. Your friends are then asked for theirs.")
            )
        check_wait_is_over(step, door, door.wait)
        undecided = all(stake.player != step.by for stake in door.stakes)
        if undecided and step.game.free_dice(step.by) and step.now < door.wait.deadline:
            raise StillWaiting(
                _("Still waiting for your own stake. Choose it first, even if it is 0.")
            )
        stakes = sorted((s for s in door.stakes if s.dice), key=lambda s: s.player != step.by)
        handfuls = throw(step, [Source("stake", stake.player, stake.dice) for stake in stakes])
        lives = shows(1, handfuls)
        who = step.who(step.by)
        roll = Roll(id=door.id, who=who, outcome="survives" if lives else "dies", handfuls=handfuls)
        step.change(doors=without(step.game.doors, door.id))
        note_who_missed(step, door)
        narrator = name_narrator(step, step.by) if lives else step.by
        result = result_of(step.game, door, roll, narrator)
        record(step, result, [(stake.player, -stake.dice) for stake in stakes], "stake")
        if not lives:
            end_character(step, step.by, "died")


class AcceptDeath(AtDoor):
    """Die with a last Monologue and no roll. Every stake is freed."""

    def apply(self, step: Step) -> None:
        door = self.own(step)
        roll = Roll(id=door.id, who=step.who(step.by), outcome="accepts")
        record(step, result_of(step.game, door, roll, step.by), [], "stake")
        end_character(step, step.by, "died")
