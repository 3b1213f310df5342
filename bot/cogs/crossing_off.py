"""Crossing a Nemesis off, and naming its heirs."""

from bot.cards.character.trait_lines import read_heir
from bot.cards.nemesis.forms import pledge_form
from bot.cards.nemesis.heirs_form import heirs_form
from bot.cogs.base import NEMESIS_GROUP, Cog, command
from bot.cogs.completion import FallenNemesis, LivingNemesis
from bot.interactions.context import Context
from bot.interactions.router import on_press, on_submit, opens_form
from bot.ui.form import Form
from bot.ui.typed_input import read_number
from rules.actions.crossing_off import CallOff, Pledge, SplitNemesis
from rules.model.phrases import _


class CrossingOffCog(Cog):
    group = NEMESIS_GROUP

    @command(
        _("Pay its Bonus together to be rid of it"),
        called="cross-off",
        name=_("The Nemesis"),
        dice=_("Your pledge; 0 takes it back"),
    )
    async def cross_off(
        self, context: Context, name: LivingNemesis, dice: int | None = None
    ) -> None:
        await context.play(Pledge(nemesis=name, dice=dice))

    @on_press("cross_off")
    async def open_collection(self, context: Context, nemesis: int) -> None:
        await context.play(Pledge(nemesis=nemesis))

    @opens_form("pledge")
    async def pledge_form(self, context: Context, nemesis: int, collection: int) -> Form:
        step = context.seated_step()
        target = Pledge(nemesis=nemesis, collection=collection).named(step)
        return pledge_form(target, step.by, step.character.pool - step.game.set_aside(step.by))

    @on_submit("pledge")
    async def pledged(self, context: Context, nemesis: int, collection: int) -> None:
        dice = read_number(context.typed["dice"])
        await context.play(Pledge(nemesis=nemesis, collection=collection, dice=dice))

    @on_press("call_off")
    async def call_off(self, context: Context, nemesis: int, collection: int) -> None:
        await context.play(CallOff(nemesis=nemesis, collection=collection))

    @command(
        _("Name the two heirs of one crossed off"),
        name=_("The Nemesis that was crossed off"),
        first=_("The first heir"),
        first_bonus=_("Its share of the Bonus"),
        second=_("The second heir, who takes the rest"),
    )
    async def split(
        self, context: Context, name: FallenNemesis, first: str, first_bonus: int, second: str
    ) -> None:
        await context.play(_split(name, first, first_bonus, second))

    @opens_form("heirs")
    async def heirs_form(self, context: Context, nemesis: int) -> Form:
        split = SplitNemesis(nemesis=nemesis, first="", second="")
        return heirs_form(split.forebear(context.seated_step()))

    @on_submit("heirs")
    async def heirs_named(self, context: Context, nemesis: int) -> None:
        typed = context.typed
        share = read_number(typed["first_bonus"]) if typed["first_bonus"].strip() else None
        await context.play(_split(nemesis, typed["first"], share, typed["second"]))


def _split(nemesis: int | str, first: str, share: int | None, second: str) -> SplitNemesis:
    first, first_bonus = read_heir(first, share)
    second, second_bonus = read_heir(second)
    return SplitNemesis(
        nemesis=nemesis,
        first=first,
        first_bonus=first_bonus,
        second=second,
        second_bonus=second_bonus,
    )
