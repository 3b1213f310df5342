"""Mending mistakes, in public: undo, and adjustments."""

from rules.actions.nemeses import living
from rules.actions.step import Action, Bookkeeping, Step
from rules.model import limits
from rules.model.events import Adjusted, Undone
from rules.model.refusals import AtDeathsDoor, NotAllowed, OutOfRange, check_range
from rules.model.state import Game
from rules.model.text import Remark
from rules.model.words import n_dice


class Undo(Action):
    """Take back the latest step, if it was bookkeeping. The engine supplies `before`."""

    undo = "leaves"

    before: Game | None = None

    def apply(self, step: Step) -> None:
        game, before = step.game, self.before
        if not game.undoable or before is None:
            raise NotAllowed(
                "There is nothing to undo. Undo takes back a Trait, a Nemesis, an adjustment or "
                "a session’s end, and only until something else happens."
            )
        latest = game.undoable[-1]
        if step.by not in (latest.by, game.host):
            raise NotAllowed(f"Only {game.name_of(latest.by)} or the host can undo that step.")
        step.emit(Undone(step=latest.step))
        # Only what bookkeeping touches goes back. Counters, seats and waits stay as they are now,
        # so no id is used twice and no reminder repeats.
        for player in before.everyone:
            if character := player.character:
                step.move_dice(player.id, character.pool - step.sheet(player.id).pool, "undo")
                step.save_character(player.id, character)
        step.change(
            nemeses=before.nemeses,
            fallen=before.fallen,
            results=before.results,
            session=before.session,
            tally=before.tally,
            last_tally=before.last_tally,
            undoable=game.undoable[:-1],
        )


class Adjust(Bookkeeping):
    """Correct one's own Pool, or as the host any Pool or a Nemesis's Bonus."""

    reason: str
    to: int
    player: int | None = None
    nemesis: int | str | None = None

    def apply(self, step: Step) -> None:
        if self.player is not None and self.nemesis is not None:
            raise NotAllowed("Adjust a player’s Pool or a Nemesis’s Bonus, one at a time.")
        own = self.nemesis is None and self.player in (None, step.by)
        if not own and step.by != step.game.host:
            raise NotAllowed("You can adjust your own Pool. Anything else is for the host.")
        reason = Remark.write("A reason", self.reason, step.by)
        if self.nemesis is not None:
            self._adjust_bonus(step, self.nemesis, reason)
        else:
            self._adjust_pool(step, step.by if self.player is None else self.player, reason)

    def _adjust_pool(self, step: Step, player: int, reason: Remark) -> None:
        character = step.character if player == step.by else step.sheet(player)
        if character.draft:
            raise NotAllowed("A draft’s Pool follows from its Traits, so change those instead.")
        check_range("A Pool", self.to, 0, limits.POOL)
        if self.to < (aside := step.game.set_aside(player)):
            raise OutOfRange(
                f"{character.name} has {n_dice(aside)} set aside, so the Pool cannot go below that."
            )
        if self.to > character.pool and step.game.door_of(player):
            raise AtDeathsDoor(f"{character.name} gains no dice until death’s door is settled.")
        step.emit(
            Adjusted(name=character.name, before=character.pool, after=self.to, reason=reason)
        )
        step.move_dice(player, self.to - character.pool, "adjust")

    def _adjust_bonus(self, step: Step, wanted: int | str, reason: Remark) -> None:
        nemesis = living(step.game, wanted)
        check_range("A Nemesis’s Bonus", self.to, 1, limits.NEMESIS_BONUS)
        if nemesis.collection and self.to <= (pledged := nemesis.collection.total):
            raise OutOfRange(
                f"The Bonus must stay above the {n_dice(pledged)} pledged against {nemesis.name}."
            )
        step.save(nemesis.but(bonus=self.to))
        step.emit(
            Adjusted(
                name=nemesis.name,
                nemesis=nemesis.id,
                before=nemesis.bonus,
                after=self.to,
                reason=reason,
            )
        )
