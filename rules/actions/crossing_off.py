"""The end of a Nemesis: the collection of dice that crosses it off, and its two heirs."""

from rules.actions.nemeses import (
    AdoptNemesis,
    OnNemesis,
    check_has_nemeses,
    enlist,
    living,
    offer_to_tell,
    report,
)
from rules.actions.step import Bookkeeping, Step
from rules.model import limits
from rules.model.base import without
from rules.model.names import IfMissing, match
from rules.model.phrases import N_, _, ngettext
from rules.model.refusals import NotAllowed, NotFound, OutOfDate, OutOfRange, check_range
from rules.model.state import Ancestor, Collection, Nemesis, Share, share_of
from rules.model.text import Name

_FALLEN = IfMissing(
    N_("That Nemesis no longer awaits heirs."), N_("No Nemesis awaiting heirs is called “{typed}”.")
)


class OnCollection(OnNemesis):
    """An action on a Nemesis's collection. A button names the one that it showed."""

    collection: int | None = None

    def named(self, step: Step) -> Nemesis:
        nemesis = super().named(step)
        current = nemesis.collection.id if nemesis.collection else None
        if self.collection not in (None, current):
            raise OutOfDate(_("That collection has been called off."))
        return nemesis


class Pledge(OnCollection):
    """Open the collection if need be, and set one's pledge. At the Bonus, all are spent."""

    dice: int | None = None

    def apply(self, step: Step) -> None:
        nemesis = self.named(step)
        collection = nemesis.collection or Collection(id=step.new_id())
        if self.dice is not None:
            collection = self._pledged(step, collection, nemesis.bonus, self.dice)
        if collection.total < nemesis.bonus:
            report(step, nemesis.but(collection=collection), "pledged")
            return
        gone = nemesis.but(collection=None, encounter=None)
        event = report(step, gone, "crossed_off", moment=step.new_id())
        fallen = (*step.game.fallen, gone) if gone.bonus > 1 else step.game.fallen
        step.change(nemeses=without(step.game.nemeses, gone.id), fallen=fallen[-limits.NEMESES :])
        for pledge in collection.pledges:
            step.move_dice(pledge.player, -pledge.dice, "pledge", event)
        offer_to_tell(step)

    @staticmethod
    def _pledged(step: Step, collection: Collection, bonus: int, dice: int) -> Collection:
        kept = collection.without(step.by)
        if dice == 0:
            return kept
        if step.character.draft:
            raise NotAllowed(_("A draft has no dice to pledge yet. Press Ready on it first."))
        if dice > (needed := bonus - kept.total):
            raise OutOfRange(
                ngettext(
                    "The collection needs only {count} die from you, not {dice}.",
                    "The collection needs only {count} dice from you, not {dice}.",
                    needed,
                    dice=dice,
                )
            )
        pledged = share_of(collection.pledges, step.by)
        step.check_promise(dice, N_("You can pledge 0 to {most}."), instead_of=pledged, most=needed)
        return kept.but(pledges=(*kept.pledges, Share(player=step.by, dice=dice)))


class CallOff(OnCollection):
    """Close a collection, and free every pledge."""

    def apply(self, step: Step) -> None:
        nemesis = self.named(step)
        if nemesis.collection is None:
            raise OutOfDate(_("There is no collection against {nemesis}.", nemesis=nemesis.name))
        report(step, nemesis.but(collection=None), "called_off")


class SplitNemesis(Bookkeeping):
    """Name the two heirs of a Nemesis that was crossed off in this session.

    An heir with no Bonus given takes the rest. If neither has one, they take half each.
    """

    nemesis: int | str
    first: str
    first_bonus: int | None = None
    second: str
    second_bonus: int | None = None

    def apply(self, step: Step) -> None:
        forebear = self.forebear(step)
        first_bonus = self._first_share(forebear.bonus)
        step.change(fallen=without(step.game.fallen, forebear.id))
        rest, moment = forebear.bonus - first_bonus, step.new_id()
        for name, bonus in ((self.first, first_bonus), (self.second, rest)):
            heir = Nemesis(
                id=step.new_id(),
                name=Name.write(name, step.by),
                bonus=bonus,
                holders=forebear.holders,
                is_party=forebear.is_party,
                forebear=forebear.id,
                ancestors=_line_through(forebear),
            )
            enlist(step, heir, "inherited", moment)
        offer_to_tell(step)

    def _first_share(self, whole: int) -> int:
        first, second = self.first_bonus, self.second_bonus
        if first is not None:
            refusal = N_(
                "The heirs divide +{bonus} and each takes at least +1, so the first "
                "can have 1 to {most}."
            )
            check_range(first, 1, whole - 1, refusal, bonus=whole)
        if second is None:
            return first or (whole + 1) // 2
        refusal = N_(
            "The heirs divide +{bonus} and each takes at least +1, so the second "
            "can have 1 to {most}."
        )
        check_range(second, 1, whole - 1, refusal, bonus=whole)
        if first not in (None, whole - second):
            raise OutOfRange(
                _(
                    "The heirs divide +{bonus}, and +{first} and +{second} do not add up to that. "
                    "Change one, or leave one out.",
                    bonus=whole,
                    first=first,
                    second=second,
                )
            )
        return whole - second

    def forebear(self, step: Step) -> Nemesis:
        check_has_nemeses(step.game)
        rule = _("Heirs are named once, in the session that crosses off a Nemesis of +2 or more.")
        try:
            return match(step.game.fallen, self.nemesis, _FALLEN)
        except (NotFound, OutOfDate) as refusal:
            raise type(refusal)(*refusal.args, rule) from None


class LiveOn(OnNemesis):
    """Keep a villain that another table has crossed off."""

    def apply(self, step: Step) -> None:
        report(step, self.named(step), "lives_on")


class AdoptHeir(AdoptNemesis):
    """Follow another table in crossing off a villain, and adopt an heir for its holders."""

    fallen: int

    def adopted(self, step: Step) -> Nemesis:
        fallen = living(step.game, self.fallen)
        report(step, fallen, "fell_elsewhere")
        step.change(nemeses=without(step.game.nemeses, fallen.id))
        heir = self.as_nemesis(step.new_id()).but(holders=fallen.holders, is_party=fallen.is_party)
        return heir.but(forebear=fallen.id, ancestors=_line_through(fallen))


def _line_through(forebear: Nemesis) -> tuple[Ancestor, ...]:
    nearest = Ancestor(id=forebear.id, name=forebear.name, lineage=forebear.lineage)
    return (*forebear.ancestors, nearest)[-limits.ANCESTORS :]
