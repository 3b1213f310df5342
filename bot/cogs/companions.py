"""Asking for companions, and sending them away."""

from bot.cogs.base import Cog
from bot.interactions.context import Context
from bot.interactions.router import on_press
from rules.actions.companions import DismissCompanions, InviteCompanions


class CompanionsCog(Cog):
    @on_press("companions")
    async def invite(self, context: Context) -> None:
        await context.play(InviteCompanions(player_name=context.player_name))

    @on_press("no_companions")
    async def dismiss(self, context: Context) -> None:
        await context.play(DismissCompanions())
