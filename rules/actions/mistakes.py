"""Mending mistakes, in public: undo, and adjustments."""

from functools import partial

from rules.actions.characters import TRAIT_TAKEN, check_trait_count
from rules.actions.moving import gathered_at
from rules.actions.narration import remembering_words
from rules.actions.nemeses import check_nemesis_bonus, living
from rules.actions.step import Bookkeeping, KeepsUndo, Step
from rules.model import limits
from rules.model.base import find, put, without
from rules.model.events import Adjusted, Entry, TraitChanged, Undone
from rules.model.memory import counting_untold
from rules.model.names import check_unique
from rules.model.phrases import N_, _, ngettext
from rules.model.refusals import AtDeathsDoor, NotAllowed, OutOfDate, OutOfRange, check_range
from rules.model.state import Game, Moment, Nemesis, Result, Undoable
from rules.model.text import Remark

_UNDONE_FIELDS = ("traits", "suggestions", "story_words")


class Undo(KeepsUndo):
    """Take back the latest step, if it was bookkeeping. The engine supplies `before`."""

    host_needs_seat = False

    before: Game | None = None
    step: int | None = None
    """The step that a button was made for."""

    def apply(self, step: Step) -> None:
        game, before = step.game, self.before
        if not game.undoable or before is None:
            raise NotAllowed(
                _(
                    "There is nothing to undo. Undo takes back a Trait, a Nemesis, an "
                    "adjustment or a session’s end, and only until someone declares, "
                    "gambles, stakes or casts, or the seats or settings change."
                ),
                _("After that, /poolaris game adjust corrects a Pool or a Nemesis’s Bonus."),
            )
        latest = game.undoable[-1]
        if self.step not in (None, latest.step):
            raise OutOfDate(_("That is no longer the latest step, so nothing was undone."))
        if not may_undo(game, before, step.by):
            raise NotAllowed(
                _("Only {player} or the host can undo that step.", player=game.name_of(latest.by))
            )
        event = step.emit(Undone(step=latest.step))
        # Only what bookkeeping touches goes back. Counters, seats, waits and prose stay as they
        # are now, so no id is used twice, no reminder repeats and nobody's words are lost.
        for player in before.everyone:
            if character := player.character:
                step.move_dice(
                    player.id, character.pool - step.sheet(player.id).pool, "undo", event
                )
                books = {name: getattr(character, name) for name in _UNDONE_FIELDS}
                step.save_character(player.id, step.sheet(player.id).but(**books))
        nemeses = tuple(_as_it_was(game, nemesis, latest) for nemesis in before.nemeses)
        step.change(
            nemeses=nemeses if latest.moved_to is None else gathered_at(latest.moved_to, nemeses),
            fallen=before.fallen,
            moments=tuple(
                m.but(is_undone=m.is_undone or m.id > before.last_id) for m in game.moments
            ),
            session=before.session,
            tally=before.tally,
            last_tally=before.last_tally,
            undoable=game.undoable[:-1],
        )
        for moment in step.game.moments:
            step.change_nemeses(partial(remembering_words, moment=moment))
        if before.session != game.session:
            scenes = (scene.but(place=latest.moved_to or scene.place) for scene in before.scenes)
            reopened = [s for s in scenes if not (game.scenes or (s.thread and latest.moved_to))]
            step.change(
                scenes=game.scenes or (*reopened,), dealt=before.dealt, untold=before.untold
            )
            for recalled in game.results:
                step.game = counting_untold(step.game, recalled)
            ended: list[Result | Moment] = [*before.results, *before.moments]
            for was in ended:
                as_told_since = game.tellable(was.id) or was
                place = latest.moved_to or was.place
                step.change(results=without(step.game.results, was.id))  # To keep their order.
                step.save(as_told_since.but(has_expired=was.has_expired, place=place))


def may_undo(game: Game, before: Game, player: int) -> bool:
    """Who may undo: the step's actor, the host, and the holders of a Nemesis that it ended.

    Anyone may undo a companion's step, which may lie on top of their own.
    """
    if player in (game.undoable[-1].by, game.host) or game.is_companion(game.undoable[-1].by):
        return True
    ended = [n for n in before.nemeses if not find(game.nemeses, n.id)]
    if before.session == game.session:
        ended += [n for n in before.fallen if not find(game.fallen, n.id)]
    character = game.character_of(player)
    return character is not None and any(character.id in nemesis.holders for nemesis in ended)


def _as_it_was(game: Game, was: Nemesis, undone: Undoable) -> Nemesis:
    """A Nemesis as before the step, but with later last words and no pledges of those away."""
    now = find(game.nemeses, was.id)
    if now and now.defeat and was.defeat and now.defeat.moment == was.defeat.moment:
        was = was.but(defeat=now.defeat)
    return was.but(collection=was.collection and was.collection.without(*undone.gone_away))


class CorrectTrait(Bookkeeping):
    """Reverse one's own change of a Trait, price and all, which a later step keeps from `Undo`.

    The caller reads the `change` from the journal's entry of `step`, with the `dice` it moved.
    """

    step: int
    change: TraitChanged
    dice: int

    def apply(self, step: Step) -> None:
        character = step.character_clear_of_door()
        was, mistake = self.change.before, self.change.after
        is_recent = any((u.step, u.by) == (self.step, step.by) for u in step.game.undoable)
        changed = mistake or was
        if not (is_recent and changed) or find(character.traits, changed.id) != mistake:
            raise OutOfDate(_("That can no longer be put back. Change the Trait on your Sheet."))
        traits = without(character.traits, changed.id)
        if was:
            check_unique(was.name, traits, TRAIT_TAKEN)
            traits = put(character.traits, was)
            check_trait_count(len(traits))
        if self.dice > (free := step.game.free_dice(step.by)):
            cost = ngettext("That costs {count} die.", "That costs {count} dice.", self.dice)
            raise OutOfRange(cost, step.dice_in_hand(free))
        step.save_character(step.by, character.but(traits=traits))
        event = step.emit(TraitChanged(who=step.who(step.by), before=mistake, after=was))
        step.move_dice(step.by, -self.dice, "trait", event)


def correction_of(entry: Entry) -> CorrectTrait | None:
    for event, moves in entry.with_moves():
        if isinstance(event, TraitChanged):
            dice = sum(move.after - move.before for move in moves)
            return CorrectTrait(step=entry.step, change=event, dice=dice)
    return None


class Adjust(Bookkeeping):
    """Correct one's own Pool, or as the host any Pool or a Nemesis's Bonus."""

    host_needs_seat = False

    reason: str
    to: int
    player: int | None = None
    nemesis: int | str | None = None

    def apply(self, step: Step) -> None:
        if self.player is not None and self.nemesis is not None:
            raise NotAllowed(_("Adjust a player’s Pool or a Nemesis’s Bonus, one at a time."))
        own = self.nemesis is None and self.player in (None, step.by)
        if not own and step.by != step.game.host:
            raise NotAllowed(_("You can adjust your own Pool. Anything else is for the host."))
        reason = Remark.write(self.reason, step.by)
        if self.nemesis is not None:
            self._adjust_bonus(step, self.nemesis, reason)
        else:
            self._adjust_pool(step, step.by if self.player is None else self.player, reason)

    def _adjust_pool(self, step: Step, player: int, reason: Remark) -> None:
        character = step.character if player == step.by else step.sheet(player)
        if character.draft:
            raise NotAllowed(_("A draft’s Pool follows from its Traits, so change those instead."))
        check_range(self.to, 0, limits.POOL, N_("A Pool can be {least} to {most}, not {value}."))
        if self.to < (aside := step.game.set_aside(player)):
            raise OutOfRange(
                ngettext(
                    "{name} has {count} die gambled, staked or pledged, so the Pool cannot go "
                    "below that.",
                    "{name} has {count} dice gambled, staked or pledged, so the Pool cannot go "
                    "below that.",
                    aside,
                    name=character.name,
                )
            )
        if self.to > character.pool and step.game.door_of(player):
            raise AtDeathsDoor(
                _(
                    "{character} gains no dice until death’s door is settled.",
                    character=character.name,
                )
            )
        event = step.emit(
            Adjusted(name=character.name, before=character.pool, after=self.to, reason=reason)
        )
        step.move_dice(player, self.to - character.pool, "adjust", event)

    def _adjust_bonus(self, step: Step, wanted: int | str, reason: Remark) -> None:
        nemesis = living(step.game, wanted)
        check_nemesis_bonus(self.to)
        if nemesis.collection and self.to <= (pledged := nemesis.collection.total):
            raise OutOfRange(
                ngettext(
                    "The Bonus must stay above the {count} die pledged against {name}.",
                    "The Bonus must stay above the {count} dice pledged against {name}.",
                    pledged,
                    name=nemesis.name,
                )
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
