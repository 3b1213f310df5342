"""Adding, raising, lowering and rewording Traits. A draft pays only for where it ends up."""

from rules.actions.characters import check_trait_count, redraft
from rules.actions.step import Bookkeeping, Step
from rules.model import limits
from rules.model.base import put, without
from rules.model.events import TraitChanged
from rules.model.names import check_unique, match
from rules.model.refusals import ConflictOpen, NotAllowed, OutOfRange, check_range
from rules.model.state import Trait
from rules.model.text import Name
from rules.model.words import n_dice


class AddTrait(Bookkeeping):
    """Add a Trait, at the price of its Bonus."""

    name: str
    bonus: int = 0

    def apply(self, step: Step) -> None:
        character = step.character_clear_of_door("change Traits")
        name = Name.write("A Trait", self.name, step.by)
        check_unique(name, character.traits, "Trait")
        check_trait_count(len(character.traits) + 1)
        check_range("A Bonus", self.bonus, 0, limits.TRAIT_BONUS)
        trait = Trait(id=step.new_id(), name=name, bonus=self.bonus)
        _exchange(step, None, trait, price=step.game.ruleset.price(self.bonus))


class RaiseTrait(Bookkeeping):
    """Raise a Trait to `bonus`."""

    trait: int | str
    bonus: int

    def apply(self, step: Step) -> None:
        trait = _changeable(step, self.trait)
        check_range("A Bonus", self.bonus, 0, limits.TRAIT_BONUS)
        if self.bonus <= trait.bonus:
            raise OutOfRange(
                f"“{trait.name}” is already +{trait.bonus}. Give the higher Bonus that you want."
            )
        price = step.game.ruleset.price
        paid = price(trait.bonus) if step.game.settings.raise_cost == "difference" else 0
        _exchange(step, trait, trait.but(bonus=self.bonus), price=price(self.bonus) - paid)


class LowerTrait(Bookkeeping):
    """Lower a Trait to `bonus`, for one die a point. At zero, a Trait in play is removed."""

    trait: int | str
    bonus: int

    def apply(self, step: Step) -> None:
        trait, ruleset = _changeable(step, self.trait), step.game.ruleset
        if trait.bonus and not ruleset.may_lower and not step.character.draft:
            raise NotAllowed(f"{ruleset.title} has no rule for lowering a Bonus.")
        highest = max(0, trait.bonus - 1)
        if not 0 <= self.bonus <= highest:
            span = f"0 to {highest}" if highest else "0"
            raise OutOfRange(
                f"“{trait.name}” is +{trait.bonus}, so the Bonus you want can be {span}. "
                "A Trait lowered to 0 is removed."
            )
        lowered = trait.but(bonus=self.bonus) if self.bonus else None
        _exchange(step, trait, lowered, price=self.bonus - trait.bonus)


class RenameTrait(Bookkeeping):
    """Reword a Trait, for nothing."""

    trait: int | str
    to: str

    def apply(self, step: Step) -> None:
        trait = _changeable(step, self.trait)
        name = Name.write("A Trait", self.to, step.by, trait.name)
        check_unique(name, without(step.character.traits, trait.id), "Trait")
        _exchange(step, trait, trait.but(name=name), price=0)


def _changeable(step: Step, wanted: int | str) -> Trait:
    trait = match(step.character_clear_of_door("change Traits").traits, wanted, "Trait of yours")
    conflict = step.game.conflict_of(step.by)
    if conflict and conflict.trait == trait.id:
        raise ConflictOpen(f"“{trait.name}” is named in your intention. Cast or withdraw it first.")
    return trait


def _exchange(step: Step, before: Trait | None, after: Trait | None, *, price: int) -> None:
    character = step.character
    if after:
        traits = put(character.traits, after)
    else:
        traits = tuple(trait for trait in character.traits if trait != before)
    if character.draft:
        redraft(step, traits)
        return
    if price > (free := step.game.free_dice(step.by)):
        raise OutOfRange(f"That costs {n_dice(price)}. {step.dice_in_hand(free)}.")
    step.save_character(step.by, character.but(traits=traits))
    step.emit(TraitChanged(who=step.who(step.by), before=before, after=after))
    step.take_dice(-price, "trait")
