"""Changing Traits."""

from discord import app_commands

from bot.cogs.base import Cog, command
from bot.cogs.completion import own_traits
from bot.interactions.context import Context
from rules.actions.traits import AddTrait, LowerTrait, RaiseTrait, RenameTrait


class TraitCog(Cog):
    group = ("trait", "Change your character’s Traits")

    @command(
        "Add a Trait, at the price of its Bonus",
        name="A skill, a friend, a horse",
        bonus="0 by default, which is free",
    )
    async def add(self, context: Context, name: str, bonus: int = 0) -> None:
        await context.play(AddTrait(name=name, bonus=bonus))

    @command(
        "Raise a Bonus, paying from your Pool",
        called="raise",
        name="The Trait",
        bonus="The Bonus that you want",
    )
    @app_commands.autocomplete(name=own_traits)
    async def raise_(self, context: Context, name: str, bonus: int) -> None:
        await context.play(RaiseTrait(trait=name, bonus=bonus))

    @command(
        "Lower a Bonus, for one die a point",
        name="The Trait",
        bonus="The Bonus that you want; 0 removes it",
    )
    @app_commands.autocomplete(name=own_traits)
    async def lower(self, context: Context, name: str, bonus: int) -> None:
        await context.play(LowerTrait(trait=name, bonus=bonus))

    @command("Reword a Trait, for nothing", name="The Trait", to="Its new wording")
    @app_commands.autocomplete(name=own_traits)
    async def rename(self, context: Context, name: str, to: str) -> None:
        await context.play(RenameTrait(trait=name, to=to))
