"""Mending mistakes: `undo`, and `game adjust`."""

import discord

from bot.cards.session.undoing import tellers_undone, undo_question
from bot.cogs.base import GAME_GROUP, Cog, command
from bot.cogs.completion import LivingNemesis
from bot.interactions.context import Context
from bot.interactions.router import on_press
from rules.actions.mistakes import Adjust, Undo
from rules.model.phrases import _


class UndoCog(Cog):
    @command(_("Take back the latest bookkeeping"))
    async def undo(self, context: Context) -> None:
        await self.pressed(context)

    @on_press("undo")
    async def pressed(self, context: Context, step: int | None = None) -> None:
        table, player = context.table, context.player
        context.dry_run(Undo(step=step))
        latest = table.game.undoable[-1]
        before = await self.services.store.before_step(table.id, latest.step)
        undone, undoing = context.dry_run(Undo(step=latest.step, before=before))
        if latest.by == player and set(tellers_undone(table.game, undone)) <= {player}:
            await context.play(Undo(step=latest.step))
        else:
            await context.show_page(undo_question(table.game, undone, undoing))

    @on_press("undo_theirs")
    async def confirmed(self, context: Context, step: int) -> None:
        await context.play(Undo(step=step))


class AdjustCog(Cog):
    group = GAME_GROUP

    @command(
        _("Correct a Pool or a Bonus, in public"),
        reason=_("Why; it stays in the chronicle"),
        to=_("The right number"),
        player=_("Whose Pool; yours by default"),
        nemesis=_("Whose Bonus, in place of a Pool"),
    )
    async def adjust(
        self,
        context: Context,
        reason: str,
        to: int,
        player: discord.User | None = None,
        nemesis: LivingNemesis | None = None,
    ) -> None:
        whose = context.player_of(player)
        await context.play(Adjust(reason=reason, to=to, player=whose, nemesis=nemesis))
