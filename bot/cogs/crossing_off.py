"""Crossing a Nemesis off, and naming its heirs."""

from discord import app_commands

from bot.cards.forms import Form, heirs_form, pledge_form
from bot.cogs.base import NEMESIS_GROUP, Cog, command, whole_number
from bot.cogs.completion import fallen_nemeses, living_nemeses
from bot.talk.router import on_press, on_submit, opens_form
from bot.talk.turn import Turn
from rules.actions.crossing_off import CallOff, Pledge, SplitNemesis


class CrossingOffCog(Cog):
    group = NEMESIS_GROUP

    @command(
        "Pay its Bonus together to be rid of it",
        called="cross-off",
        name="The Nemesis",
        dice="Your pledge; 0 takes it back",
    )
    @app_commands.autocomplete(name=living_nemeses)
    async def cross_off(self, turn: Turn, name: str, dice: int | None = None) -> None:
        await turn.play(Pledge(nemesis=name, dice=dice))

    @on_press("cross_off")
    async def open_collection(self, turn: Turn, nemesis: int) -> None:
        await turn.play(Pledge(nemesis=nemesis))

    @opens_form("pledge")
    async def pledge_form(self, turn: Turn, nemesis: int, collection: int) -> Form:
        step = await turn.glance()
        target = Pledge(nemesis=nemesis, collection=collection).named(step)
        return pledge_form(target, step.by, step.character.pool - step.game.set_aside(step.by))

    @on_submit("pledge")
    async def pledged(self, turn: Turn, nemesis: int, collection: int) -> None:
        dice = whole_number("A pledge", turn.field("dice"))
        await turn.play(Pledge(nemesis=nemesis, collection=collection, dice=dice))

    @on_press("call_off")
    async def call_off(self, turn: Turn, nemesis: int, collection: int) -> None:
        await turn.play(CallOff(nemesis=nemesis, collection=collection))

    @command(
        "Name the two heirs of one crossed off",
        name="The Nemesis that was crossed off",
        first="The first heir",
        first_bonus="Its share of the Bonus",
        second="The second heir, who takes the rest",
    )
    @app_commands.autocomplete(name=fallen_nemeses)
    async def split(self, turn: Turn, name: str, first: str, first_bonus: int, second: str) -> None:
        await turn.play(
            SplitNemesis(nemesis=name, first=first, first_bonus=first_bonus, second=second)
        )

    @opens_form("heirs")
    async def heirs_form(self, turn: Turn, nemesis: int) -> Form:
        split = SplitNemesis(nemesis=nemesis, first="", first_bonus=1, second="")
        return heirs_form(split.forebear(await turn.glance()))

    @on_submit("heirs")
    async def heirs_named(self, turn: Turn, nemesis: int) -> None:
        await turn.play(
            SplitNemesis(
                nemesis=nemesis,
                first=turn.field("first"),
                first_bonus=whole_number("The first heir’s Bonus", turn.field("first_bonus")),
                second=turn.field("second"),
            )
        )
