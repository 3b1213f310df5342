"""The forms behind a sheet's buttons."""

from collections.abc import Iterable

from bot.ui.card import Option
from bot.ui.controls import does
from bot.ui.form import Field, Form
from rules.actions.traits import lowerable
from rules.model import limits
from rules.model.names import label
from rules.model.phrases import _, n_dice, ngettext
from rules.model.refusals import NotFound
from rules.model.state import Character, Game, Trait


def add_trait_form(game: Game, player: int, character: Character) -> Form:
    free, price = game.free_dice(player), game.ruleset.price
    affordable = (
        Option(f"+{bonus}", bonus, n_dice(price(bonus)) if bonus else _("free"))
        for bonus in range(limits.TRAIT_BONUS + 1)
        if price(bonus) <= free
    )
    fields = (
        Field("name", _("Trait"), example=_("A skill, a friend, a horse"), required=True),
        Field("bonus", _("Bonus"), hint=_in_hand(free), options=tuple(affordable), example="+0"),
        _why(),
    )
    return Form(_("Add a Trait"), does("add_trait", character.id), fields)


def raise_trait_form(game: Game, player: int, character: Character) -> Form:
    pays_in_full = game.settings.raise_cost == "full" and not character.draft
    bonuses = []
    for bonus in range(1, limits.TRAIT_BONUS + 1):
        price = n_dice(game.ruleset.price(bonus))
        cost = price if pays_in_full else _("{dice}, less the price of its Bonus now", dice=price)
        bonuses.append(Option(f"+{bonus}", bonus, cost))
    fields = (_which(character.traits), _wanted(bonuses, _in_hand(game.free_dice(player))), _why())
    return Form(_("Raise a Trait"), does("raise_trait", character.id), fields)


def lower_trait_form(game: Game, character: Character) -> Form:
    traits = lowerable(game, character)
    highest = max((trait.bonus for trait in traits), default=0)
    bonuses = (
        Option(f"+{bonus}", bonus, "" if bonus else _("Removes the Trait"))
        for bonus in range(max(highest, 1))
    )
    hint = _("Its price comes back.") if character.draft else _("You gain one die a point.")
    fields = (_which(traits), _wanted(bonuses, hint), _why())
    return Form(_("Lower a Trait"), does("lower_trait", character.id), fields)


def rename_trait_form(character: Character) -> Form:
    wording = Field("to", _("Its new wording"), hint=_("This is free."), required=True)
    control = does("rename_trait", character.id)
    return Form(_("Rename a Trait"), control, (_which(character.traits), wording))


def _why() -> Field:
    return Field("why", _("Why?"), limits.LINE, example=_("The turn in the story, for the book"))


def _which(traits: Iterable[Trait]) -> Field:
    options = tuple(Option(label(trait, trait.bonus), trait.id) for trait in traits)
    if not options:
        raise NotFound(_("You have no Trait for that."))
    return Field("trait", _("Trait"), options=options, required=True)


def _wanted(bonuses: Iterable[Option], hint: str) -> Field:
    return Field(
        "bonus", _("The Bonus that you want"), hint=hint, options=tuple(bonuses), required=True
    )


def _in_hand(free: int) -> str:
    return ngettext("You have {count} die to spend.", "You have {count} dice to spend.", free)
