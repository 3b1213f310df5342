"""Changing Traits."""

from discord import app_commands

from bot.cogs.base import Cog, command
from bot.cogs.completion import own_traits
from bot.interactions.context import Context
from rules.actions.traits import AddTrait, LowerTrait, RaiseTrait, RenameTrait
from rules.model.phrases import _


class TraitCog(Cog):
    group = ("trait", _("Change your character’s Traits"))

    @command(
        _("Add a Trait, at the price of its Bonus"),
        name=_("A skill, a friend, a horse"),
        bonus=_("0 by default, which is free"),
    )
    async def add(self, context: Context, name: str, bonus: int = 0) -> None:
        await context.play(AddTrait(name=name, bonus=bonus))

    @command(
        _("Raise a Bonus, paying from your Pool"),
        called="raise",
        name=_("The Trait"),
        bonus=_("The Bonus that you want"),
    )
    @app_commands.autocomplete(name=own_traits)
    async def raise_(self, context: Context, name: str, bonus: int) -> None:
        await context.play(RaiseTrait(trait=name, bonus=bonus))

    @command(
        _("Lower a Bonus, for one die a point"),
        name=_("The Trait"),
        bonus=_("The Bonus that you want; 0 removes it"),
    )
    @app_commands.autocomplete(name=own_traits)
    async def lower(self, context: Context, name: str, bonus: int) -> None:
        await context.play(LowerTrait(trait=name, bonus=bonus))

    @command(_("Reword a Trait, for nothing"), name=_("The Trait"), to=_("Its new wording"))
    @app_commands.autocomplete(name=own_traits)
    async def rename(self, context: Context, name: str, to: str) -> None:
        await context.play(RenameTrait(trait=name, to=to))
