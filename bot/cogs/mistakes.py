"""Mending mistakes: `undo`, and `game adjust`."""

import discord
from discord import app_commands

from bot.cogs.base import GAME_GROUP, Cog, command
from bot.cogs.completion import living_nemeses
from bot.interactions.context import Context
from rules.actions.mistakes import Adjust, Undo
from rules.model.phrases import _


class UndoCog(Cog):
    @command(_("Take back the latest bookkeeping"))
    async def undo(self, context: Context) -> None:
        await context.play(Undo())


class AdjustCog(Cog):
    group = GAME_GROUP

    @command(
        _("Correct a Pool or a Bonus, in public"),
        reason=_("Why; it stays in the chronicle"),
        to=_("The right number"),
        player=_("Whose Pool; yours by default"),
        nemesis=_("Whose Bonus, in place of a Pool"),
    )
    @app_commands.autocomplete(nemesis=living_nemeses)
    async def adjust(
        self,
        context: Context,
        reason: str,
        to: int,
        player: discord.User | None = None,
        nemesis: str | None = None,
    ) -> None:
        whose = await context.named_player(player)
        await context.play(Adjust(reason=reason, to=to, player=whose, nemesis=nemesis))
