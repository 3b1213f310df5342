"""The cast: gathering the dice, settling the Pool, and naming who speaks."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from rules.actions.intentions import OnConflict
from rules.actions.seats import note_who_missed
from rules.actions.step import Step
from rules.actions.waits import check_wait_is_over
from rules.model.attention import is_by_post
from rules.model.base import NOBODY, find, without
from rules.model.events import Rolled, Why
from rules.model.memory import expiring
from rules.model.outcomes import OUTCOMES
from rules.model.phrases import _
from rules.model.quorum import awaited, is_vetoed, others
from rules.model.refusals import NotAllowed
from rules.model.state import Conflict, Door, Foe, Game, Handful, Result, Roll, Trait


class Source(NamedTuple):
    """Dice that are about to be cast, and where they come from."""

    kind: Literal["trait", "story", "gm", "gamble", "stake"]
    player: int
    dice: int


def named_trait(game: Game, conflict: Conflict) -> Trait | None:
    character = game.character_of(conflict.player)
    return find(character.traits, conflict.trait) if character else None


def sources(game: Game, conflict: Conflict) -> list[Source]:
    """The dice of a conflict as it stands. A GM who says nothing gives one."""
    trait = named_trait(game, conflict)
    return [
        Source("trait", conflict.player, trait.bonus if trait else 0),
        *(Source("story", lender, 1) for lender in conflict.voted("lend")),
        Source("gm", game.gm or NOBODY, (conflict.gift or 1) if game.ruleset.has_gm else 0),
        Source("gamble", conflict.player, conflict.gamble),
    ]


class Cast(OnConflict):
    """Cast the dice, once the others have answered or the wait is over. Any 1 wins."""

    def apply(self, step: Step) -> None:
        conflict, game = self.own(step), step.game
        if is_vetoed(game, conflict):
            raise NotAllowed(
                _("The others have vetoed this. Take an offer, revise it or withdraw it.")
            )
        check_wait_is_over(step, conflict, conflict.wait)
        handfuls = throw(step, sources(game, conflict))
        trait = named_trait(game, conflict)
        outcome = game.ruleset.outcome_of([face for each in handfuls for face in each.faces])
        facts, foes = OUTCOMES[outcome], game.encounter_at(conflict.place)
        came_due = {"either": True, "win": facts.is_win, "failure": facts.is_failure}
        roll = Roll(
            id=conflict.id,
            who=step.who(step.by),
            outcome=outcome,
            handfuls=handfuls,
            want=conflict.want,
            avoid=conflict.avoid,
            trait=trait.name if trait else None,
            bargains=tuple(b for b in conflict.bargains if came_due[conflict.due_of(b)]),
            foes=tuple(Foe(id=n.id, name=n.name, bonus=n.bonus) for n in foes),
        )
        step.change(conflicts=without(game.conflicts, conflict.id))
        for foe in foes if facts.is_win else ():
            step.save(foe.but(last_victor=roll.who.name))
        note_who_missed(step, conflict)
        voters = tuple(ballot.player for ballot in conflict.ballots)
        own_telling = roll.is_monologue(None) or tells_own_defeat(game, roll)
        narrator = step.by if own_telling else name_narrator(step, step.by, voters)
        result = result_of(game, conflict, roll, narrator).but(voters=voters)
        record(
            step, result, [(step.by, game.ruleset.pool_change(outcome, conflict.gamble))], "roll"
        )
        for player in step.game.present:
            if player.lessons_left:
                step.save(player.but(lessons_left=player.lessons_left - 1))


def throw(step: Step, gathered: Sequence[Source]) -> tuple[Handful, ...]:
    count = sum(source.dice for source in gathered)
    faces = list(step.dice(count))
    if len(faces) != count:
        raise ValueError(f"asked for {count} dice and got {len(faces)}")
    return tuple(
        Handful(source=kind, player=player, faces=tuple(faces.pop(0) for _ in range(dice)))
        for kind, player, dice in gathered
        if dice
    )


def shows(face: int, handfuls: Sequence[Handful]) -> bool:
    return any(face in handful.faces for handful in handfuls)


def tells_own_defeat(game: Game, roll: Roll) -> bool:
    return game.settings.monologue_of_defeat and roll.outcome == "failure" and 6 in roll.faces


def name_narrator(step: Step, roller: int, voters: Sequence[int] = ()) -> int:
    """Name whichever of the others was named least recently, or a roller who is alone."""
    candidates = [step.player(player) for player in others(step.game, roller, voters)]
    if not candidates:
        return roller
    narrator = min(candidates, key=lambda player: (player.away, player.last_named))
    step.save(narrator.but(last_named=step.game.step))
    return narrator.id


def time_to_remind(step: Step) -> datetime | None:
    return step.now + timedelta(seconds=step.game.settings.wait) if is_by_post(step.game) else None


def result_of(game: Game, subject: Conflict | Door, roll: Roll, narrator: int) -> Result:
    scene = game.scene_in(subject.thread.key if subject.thread else None)
    return Result(
        roll=roll,
        scene=scene.id if scene else 0,
        session=game.session,
        place=subject.place,
        thread=subject.thread,
        narrator=narrator,
        missed=tuple(awaited(game, subject)) if roll.facts.is_cast else (),
    )


def record(step: Step, result: Result, dice: Sequence[tuple[int, int]], why: Why) -> None:
    """Move each player's `dice`, and make the roll its character's latest result.

    An accepted death leaves the failure open too.
    """
    roll, event = result.roll, Rolled(roll=result.roll, narrator=result.narrator)
    moves = tuple(step.move_dice(player, change, why, event) for player, change in dice)
    game, column, cast = step.game, roll.facts.tallied_as, roll.facts.is_cast
    counts = {column: getattr(game.tally, column) + 1, "rolls": game.tally.rolls + cast}
    step.game = expiring(game, lambda r: cast and r.roll.who.character == roll.who.character)
    step.change(tally=game.tally.but(**counts), roll_call=None)
    roller = step.player(result.roller)
    rolls = roller.rolls * (roller.rolled_in == game.session) + cast
    step.save(roller.but(rolls=rolls, rolled_in=game.session))
    step.thread = result.thread
    step.save(
        result.but(
            moves=moves,
            teaches=game.has_newcomers,
            remind_at=time_to_remind(step),
            portrait=step.character.portrait if roll.facts.is_death else None,
        )
    )
    step.emit(event)
