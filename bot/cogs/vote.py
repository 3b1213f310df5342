"""The second phase of a conflict: votes and offers, or the GM's dice."""

import discord

from bot.cards.conflict.forms import DUE_BY_NUMBER, offer_form
from bot.cogs.base import Cog, command
from bot.interactions.context import Context
from bot.interactions.router import on_press, on_submit, opens_form
from bot.ui.form import Form
from rules.actions.intentions import Nudge
from rules.actions.votes import Give, MakeOffer, TakeOffer, Vote
from rules.model.phrases import _
from rules.model.state import Choice


class VoteCog(Cog):
    @command(
        _("Vote on another player’s conflict"),
        choice=_("Lending is free"),
        player=_("Whose, if several are open"),
    )
    async def vote(
        self, context: Context, choice: Choice, player: discord.User | None = None
    ) -> None:
        roller = context.player_of(player)
        await context.play(Vote(choice=choice, roller=roller, place=context.place))

    @on_press("vote")
    async def voted(self, context: Context, conflict: int, revision: int, choice: Choice) -> None:
        await context.play(Vote(conflict=conflict, revision=revision, choice=choice))

    @on_press("give")
    async def give(self, context: Context, conflict: int, revision: int, dice: int) -> None:
        await context.play(Give(conflict=conflict, revision=revision, dice=dice))

    @opens_form("offer")
    async def offer_form(self, context: Context, conflict: int, revision: int) -> Form:
        """The form for the latest revision, so that a refused offer can be made again."""
        offer = MakeOffer(conflict=conflict, terms=context.placeholder)
        context.dry_run(offer)
        step = context.seated_step()
        return offer_form(offer.votable(step), step.by)

    @on_submit("offer")
    async def offered(self, context: Context, conflict: int, revision: int) -> None:
        terms, due = (
            context.typed["terms"],
            DUE_BY_NUMBER.get(context.typed.chosen("due"), "either"),
        )
        await context.play(MakeOffer(conflict=conflict, revision=revision, terms=terms, due=due))

    @on_press("take_offer")
    async def take_offer(self, context: Context, conflict: int, revision: int, offer: int) -> None:
        await context.play(TakeOffer(conflict=conflict, revision=revision, offer=offer))

    @on_press("nudge")
    async def nudge(self, context: Context, conflict: int, revision: int) -> None:
        await context.play(Nudge(conflict=conflict, revision=revision))
