"""The first phase of a conflict: declaring an intention, and revising or withdrawing it."""

from contextlib import suppress
from typing import Any

import discord

from bot.cards.conflict.forms import call_on_form, declare_form, revise_form
from bot.cogs.base import Cog, command
from bot.cogs.completion import OwnTrait
from bot.interactions.context import Context
from bot.interactions.router import on_press, on_submit, opens_form
from bot.ui.card import lines
from bot.ui.controls import does
from bot.ui.form import Form
from rules.actions.characters import OWN_TRAIT
from rules.actions.intentions import Declare, OnConflict, Revise, Withdraw
from rules.actions.roll_requests import Dismiss, RequestRoll, own_request
from rules.model import limits
from rules.model.base import NOBODY
from rules.model.names import match
from rules.model.phrases import _
from rules.model.refusals import NotAllowed, Refusal


class DeclareCog(Cog):
    @command(
        _("Call for a roll: say what you want"),
        want=_("What you want; leave all out for a form"),
        avoid=_("What you want to avoid"),
        trait=_("A Trait that obviously helps"),
        gamble=_("0 to {most} dice from your Pool", most=limits.GAMBLE),
        player=_("Call on this player for a roll instead"),
    )
    async def declare(
        self,
        context: Context,
        want: str = "",
        avoid: str = "",
        trait: OwnTrait = "",
        gamble: int | None = None,
        player: discord.User | None = None,
    ) -> None:
        if player and player.id != context.account:
            context.typed.hand_back(lines(want, avoid))
            if trait or gamble is not None:
                raise NotAllowed(
                    _("The Trait and the gamble are theirs to choose, so leave them out.")
                )
            await context.play(
                RequestRoll(player=context.player_of(player) or NOBODY, want=want, avoid=avoid)
            )
        elif want or avoid or trait or gamble is not None:
            chosen = {"trait": _trait_id(context, trait), "gamble": str(gamble or "")}
            context.typed.keep_for(does("declare"), want=want, avoid=avoid, **chosen)
            await context.play(
                Declare(
                    want=want, avoid=avoid, trait=trait, gamble=gamble or 0, place=context.place
                )
            )
        else:
            await context.open(await self.declare_form(context))

    @opens_form("declare")
    async def declare_form(self, context: Context) -> Form:
        step = context.step()
        if step.by == step.game.gm:
            return await self.call_on_form(context)
        context.dry_run(Declare())
        return declare_form(step)

    @on_submit("declare")
    @on_submit("answer_call")
    async def declared(self, context: Context, request: int | None = None) -> None:
        gamble = context.typed.chosen("gamble")
        await context.play(
            Declare(**_intention(context), gamble=gamble, place=context.place, request=request)
        )

    @opens_form("call_on")
    async def call_on_form(self, context: Context) -> Form:
        return call_on_form(context.seated_step().game)

    @on_submit("call_on")
    async def called_on(self, context: Context) -> None:
        await context.play(
            RequestRoll(player=context.typed.chosen("player"), want=context.typed["want"])
        )

    @opens_form("answer_call")
    async def requested_form(self, context: Context, request: int) -> Form:
        step = context.seated_step()
        call = own_request(step, request)
        context.dry_run(Declare())
        return declare_form(step, call)

    @on_press("dismiss")
    async def dismiss(self, context: Context, request: int) -> None:
        await context.play(Dismiss(summons=request))

    @opens_form("revise")
    async def revise_form(self, context: Context, conflict: int, revision: int) -> Form:
        step = context.seated_step()
        own = OnConflict(conflict=conflict, revision=revision).own(step)
        return revise_form(step, own)

    @on_submit("revise")
    async def revised(self, context: Context, conflict: int, revision: int) -> None:
        await context.play(Revise(**_intention(context), conflict=conflict, revision=revision))

    @on_press("withdraw")
    async def withdraw(self, context: Context, conflict: int, revision: int) -> None:
        await context.play(Withdraw(conflict=conflict, revision=revision))


def _intention(context: Context) -> dict[str, Any]:
    typed = context.typed
    return {"want": typed["want"], "avoid": typed["avoid"], "trait": typed.chosen("trait")}


def _trait_id(context: Context, typed: str) -> str:
    """A typed Trait as the form's menu has it."""
    with suppress(Refusal):
        return str(match(context.step().character.traits, typed, OWN_TRAIT).id)
    return ""
