"""Changing Traits."""

from bot.cards.character.trait_forms import (
    add_trait_form,
    lower_trait_form,
    raise_trait_form,
    rename_trait_form,
)
from bot.cards.character.trait_lines import read_name_and_bonus, read_new_name
from bot.cogs.base import Cog, command
from bot.cogs.completion import OwnTrait
from bot.interactions.context import Context
from bot.interactions.router import on_submit, opens_form
from bot.ui.form import Form
from rules.actions.characters import OWN_TRAIT, OwnCharacter
from rules.actions.traits import AddTrait, LowerTrait, RaiseTrait, RenameTrait
from rules.model.names import match
from rules.model.phrases import _
from rules.model.state import Character

_WHY = _("The turn in the story, for the book")


class TraitCog(Cog):
    group = ("trait", _("Change your character’s Traits"))

    @command(
        _("Add a Trait, at the price of its Bonus"),
        name=_("A skill, a friend, a horse"),
        bonus=_("0 by default, which is free"),
        why=_WHY,
    )
    async def add(
        self, context: Context, name: str, bonus: int | None = None, why: str = ""
    ) -> None:
        name, bonus = read_name_and_bonus(name, bonus)
        await context.play(AddTrait(name=name, bonus=bonus, why=why))

    @opens_form("add_trait")
    async def add_form(self, context: Context, character: int) -> Form:
        return add_trait_form(context.game, context.player, _own(context, character))

    @on_submit("add_trait")
    async def added(self, context: Context, character: int) -> None:
        chosen = context.typed.chosen("bonus") if context.typed["bonus"] else None
        name, bonus = read_name_and_bonus(context.typed["name"], chosen)
        await context.play(AddTrait(name=name, bonus=bonus, why=context.typed["why"]))

    @command(
        _("Raise a Bonus, paying from your Pool"),
        called="raise",
        name=_("The Trait"),
        bonus=_("The Bonus that you want"),
        why=_WHY,
    )
    async def raise_(self, context: Context, name: OwnTrait, bonus: int, why: str = "") -> None:
        await context.play(RaiseTrait(trait=name, bonus=bonus, why=why))

    @opens_form("raise_trait")
    async def raise_form(self, context: Context, character: int) -> Form:
        return raise_trait_form(context.game, context.player, _own(context, character))

    @on_submit("raise_trait")
    async def raised(self, context: Context, character: int) -> None:
        await _set_bonus(context, RaiseTrait)

    @command(
        _("Lower a Bonus, for one die a point"),
        name=_("The Trait"),
        bonus=_("The Bonus that you want; 0 removes it"),
        why=_WHY,
    )
    async def lower(self, context: Context, name: OwnTrait, bonus: int, why: str = "") -> None:
        await context.play(LowerTrait(trait=name, bonus=bonus, why=why))

    @opens_form("lower_trait")
    async def lower_form(self, context: Context, character: int) -> Form:
        return lower_trait_form(context.game, _own(context, character))

    @on_submit("lower_trait")
    async def lowered(self, context: Context, character: int) -> None:
        await _set_bonus(context, LowerTrait)

    @command(_("Reword a Trait, for nothing"), name=_("The Trait"), to=_("Its new wording"))
    async def rename(self, context: Context, name: OwnTrait, to: str) -> None:
        await _rename(context, name, to)

    @opens_form("rename_trait")
    async def rename_form(self, context: Context, character: int) -> Form:
        return rename_trait_form(_own(context, character))

    @on_submit("rename_trait")
    async def renamed(self, context: Context, character: int) -> None:
        await _rename(context, context.typed.chosen("trait"), context.typed["to"])


async def _set_bonus(context: Context, change: type[RaiseTrait | LowerTrait]) -> None:
    trait, bonus = context.typed.chosen("trait"), context.typed.chosen("bonus")
    await context.play(change(trait=trait, bonus=bonus, why=context.typed["why"]))


async def _rename(context: Context, wanted: int | str, typed: str) -> None:
    trait = match(context.seated_step().character.traits, wanted, OWN_TRAIT)
    await context.play(RenameTrait(trait=trait.id, to=read_new_name(typed, trait)))


def _own(context: Context, character: int) -> Character:
    step = context.seated_step()
    OwnCharacter(character=character).own(step)
    return step.character_clear_of_door()
