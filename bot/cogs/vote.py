"""The second phase of a conflict: votes and offers, or the GM's dice."""

import discord

from bot.cards.forms import Form, offer_form
from bot.cogs.base import Cog, command
from bot.talk.router import on_press, on_submit, opens_form
from bot.talk.turn import Turn
from rules.actions.intentions import Nudge
from rules.actions.votes import Give, MakeOffer, TakeOffer, Vote
from rules.model.state import Choice


class VoteCog(Cog):
    @command(
        "Answer another player’s intention",
        choice="Lending is free",
        player="Whose, if several are open",
    )
    async def vote(self, turn: Turn, choice: Choice, player: discord.User | None = None) -> None:
        roller = await turn.named_player(player)
        await turn.play(Vote(choice=choice, roller=roller, place=turn.place))

    @on_press("vote")
    async def voted(self, turn: Turn, conflict: int, revision: int, choice: Choice) -> None:
        await turn.play(Vote(conflict=conflict, revision=revision, choice=choice))

    @on_press("give")
    async def give(self, turn: Turn, conflict: int, revision: int, dice: int) -> None:
        await turn.play(Give(conflict=conflict, revision=revision, dice=dice))

    @opens_form("offer")
    async def offer_form(self, turn: Turn, conflict: int, revision: int) -> Form:
        offer = MakeOffer(conflict=conflict, revision=revision, terms=turn.placeholder)
        await turn.rehearse(offer)
        step = await turn.glance()
        return offer_form(offer.votable(step), step.by)

    @on_submit("offer")
    async def offered(self, turn: Turn, conflict: int, revision: int) -> None:
        await turn.play(MakeOffer(conflict=conflict, revision=revision, terms=turn.field("terms")))

    @on_press("take_offer")
    async def take_offer(self, turn: Turn, conflict: int, revision: int, offer: int) -> None:
        await turn.play(TakeOffer(conflict=conflict, revision=revision, offer=offer))

    @on_press("nudge")
    async def nudge(self, turn: Turn, conflict: int, revision: int) -> None:
        await turn.play(Nudge(conflict=conflict, revision=revision))
