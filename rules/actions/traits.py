"""Adding, raising, lowering and rewording Traits. A draft pays only for where it ends up."""

from rules.actions.characters import (
    OWN_TRAIT,
    TRAIT_TAKEN,
    check_trait_bonus,
    check_trait_count,
    credited,
    redraft,
)
from rules.actions.step import Bookkeeping, Step
from rules.actions.story import AddNote
from rules.model.base import put, without
from rules.model.events import TraitChanged
from rules.model.names import check_unique, match
from rules.model.phrases import N_, _, ngettext
from rules.model.refusals import ConflictOpen, NotAllowed, OutOfRange
from rules.model.state import Character, Game, Trait
from rules.model.text import Line, Name


class ChangeTrait(Bookkeeping):
    why: str = ""
    """The turn in the story that explains the change."""


class AddTrait(ChangeTrait):
    """Add a Trait, at the price of its Bonus."""

    name: str
    bonus: int = 0

    def apply(self, step: Step) -> None:
        character = step.character_clear_of_door()
        name = credited(Name.write(self.name, step.by), character.suggestions)
        check_unique(name, character.traits, TRAIT_TAKEN)
        check_trait_count(len(character.traits) + 1)
        check_trait_bonus(self.bonus)
        trait = Trait(id=step.new_id(), name=name, bonus=self.bonus)
        _exchange(step, None, trait, price=step.game.ruleset.price(self.bonus), why=self.why)


class RaiseTrait(ChangeTrait):
    """Raise a Trait to `bonus`."""

    trait: int | str
    bonus: int

    def apply(self, step: Step) -> None:
        trait = _changeable(step, self.trait)
        check_trait_bonus(self.bonus)
        if self.bonus <= trait.bonus:
            raise OutOfRange(
                _(
                    "“{trait}” is already +{bonus}. Give the higher Bonus that you want.",
                    trait=trait.name,
                    bonus=trait.bonus,
                )
            )
        price = step.game.ruleset.price
        paid = price(trait.bonus) if step.game.settings.raise_cost == "difference" else 0
        _exchange(
            step, trait, trait.but(bonus=self.bonus), price=price(self.bonus) - paid, why=self.why
        )


class LowerTrait(ChangeTrait):
    """Lower a Trait to `bonus`, for one die a point. At zero, a Trait in play is removed."""

    trait: int | str
    bonus: int

    def apply(self, step: Step) -> None:
        trait, ruleset = _changeable(step, self.trait), step.game.ruleset
        if trait not in lowerable(step.game, step.character):
            raise NotAllowed(_("{rules} has no rule for lowering a Bonus.", rules=ruleset.title))
        highest = max(0, trait.bonus - 1)
        if not 0 <= self.bonus <= highest:
            span = (
                N_("“{name}” is +{bonus}, so the Bonus you want can be 0 to {highest}.")
                if highest
                else N_("“{name}” is +{bonus}, so the Bonus you want can be 0.")
            )
            cause = _(span, name=trait.name, bonus=trait.bonus, highest=highest)
            raise OutOfRange(cause, _("A Trait lowered to 0 is removed."))
        lowered = trait.but(bonus=self.bonus) if self.bonus else None
        _exchange(step, trait, lowered, price=self.bonus - trait.bonus, why=self.why)


class RenameTrait(Bookkeeping):
    """Reword a Trait, for nothing."""

    trait: int | str
    to: str

    def apply(self, step: Step) -> None:
        trait = _changeable(step, self.trait)
        name = Name.write(self.to, step.by, trait.name)
        name = credited(name, (trait, *step.character.suggestions))
        check_unique(name, without(step.character.traits, trait.id), TRAIT_TAKEN)
        _exchange(step, trait, trait.but(name=name), price=0)


def lowerable(game: Game, character: Character) -> list[Trait]:
    any_of_them = game.ruleset.may_lower or character.draft
    return [trait for trait in character.traits if any_of_them or not trait.bonus]


def _changeable(step: Step, wanted: int | str) -> Trait:
    trait = match(step.character_clear_of_door().traits, wanted, OWN_TRAIT)
    conflict = step.game.conflict_of(step.by)
    if conflict and conflict.trait == trait.id:
        raise ConflictOpen(
            _("Your open conflict uses “{trait}”. Cast or withdraw it first.", trait=trait.name)
        )
    return trait


def _exchange(
    step: Step, before: Trait | None, after: Trait | None, *, price: int, why: str = ""
) -> None:
    character, reason = step.character, Line.maybe(why, step.by)
    if after:
        traits = put(character.traits, after)
    else:
        traits = tuple(trait for trait in character.traits if trait != before)
    if character.draft:
        redraft(step, traits)
        if reason:  # A draft's changes are no part of the story, but what was written is.
            AddNote(text=why).apply(step)
        return
    if price > (free := step.game.free_dice(step.by)):
        cost = ngettext("That costs {count} die.", "That costs {count} dice.", price)
        raise OutOfRange(cost, step.dice_in_hand(free))
    step.save_character(step.by, character.but(traits=traits))
    event = step.emit(TraitChanged(who=step.who(step.by), before=before, after=after, why=reason))
    step.take_dice(-price, "trait", event)
