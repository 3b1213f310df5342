"""The first phase of a conflict: declaring an intention, and revising or withdrawing it."""

from discord import app_commands

from bot.cards.forms import Form, declare_form, revise_form
from bot.cogs.base import Cog, command, whole_number
from bot.cogs.completion import own_traits
from bot.controls import does
from bot.talk.router import on_press, on_submit, opens_form
from bot.talk.turn import Turn
from rules.actions.intentions import Declare, OnConflict, Revise, Withdraw


class DeclareCog(Cog):
    @command(
        "Call for a roll: say what you want",
        want="What you want; leave all out for a form",
        avoid="What you want to avoid",
        trait="A Trait that obviously helps",
        gamble="0 to 9 dice from your Pool",
    )
    @app_commands.autocomplete(trait=own_traits)
    async def declare(
        self,
        turn: Turn,
        want: str = "",
        avoid: str = "",
        trait: str = "",
        gamble: int | None = None,
    ) -> None:
        if want or avoid or trait or gamble is not None:
            turn.keep_for(does("declare"), want=want, avoid=avoid)
            await turn.play(
                Declare(want=want, avoid=avoid, trait=trait, gamble=gamble or 0, place=turn.place)
            )
        else:
            await turn.open(await self.declare_form(turn))

    @opens_form("declare")
    async def declare_form(self, turn: Turn) -> Form:
        await turn.rehearse(Declare())
        step = await turn.glance()
        return declare_form(step.character, step.game.free_dice(step.by))

    @on_submit("declare")
    async def declared(self, turn: Turn) -> None:
        await turn.play(
            Declare(
                want=turn.field("want"),
                avoid=turn.field("avoid"),
                trait=_chosen(turn, "trait"),
                gamble=_chosen(turn, "gamble"),
                place=turn.place,
            )
        )

    @opens_form("revise")
    async def revise_form(self, turn: Turn, conflict: int, revision: int) -> Form:
        step = await turn.glance()
        own = OnConflict(conflict=conflict, revision=revision).own(step)
        return revise_form(step.character, own)

    @on_submit("revise")
    async def revised(self, turn: Turn, conflict: int, revision: int) -> None:
        await turn.play(
            Revise(
                conflict=conflict,
                revision=revision,
                want=turn.field("want"),
                avoid=turn.field("avoid"),
                trait=_chosen(turn, "trait"),
            )
        )

    @on_press("withdraw")
    async def withdraw(self, turn: Turn, conflict: int, revision: int) -> None:
        await turn.play(Withdraw(conflict=conflict, revision=revision))


def _chosen(turn: Turn, menu: str) -> int:
    return whole_number(f"The {menu}", turn.field(menu) or "0")
