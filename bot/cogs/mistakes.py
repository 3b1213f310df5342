"""Mending mistakes: `undo`, and `game adjust`."""

import discord

from bot.cards.session.undoing import in_the_way_card, tellers_undone, undo_question
from bot.cogs.base import GAME_GROUP, Cog, command
from bot.cogs.completion import LivingNemesis
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.storage import look_ups
from rules.actions.mistakes import Adjust, CorrectTrait, Undo, correction_of, may_undo
from rules.model.phrases import _
from rules.model.refusals import OutOfDate


class UndoCog(Cog):
    @command(_("Take back the latest change, but never a roll"))
    async def undo(self, context: Context) -> None:
        await self.pressed(context)

    @on_press("undo")
    async def pressed(self, context: Context, step: int | None = None) -> None:
        game, player = context.hosts_step().game, context.player
        if not game.undoable:
            context.dry_run(Undo(step=step))
        latest, own = game.undoable[-1], [u.step for u in game.undoable if u.by == player]
        before = await self.services.store.before_step(context.table.id, latest.step)
        is_allowed = may_undo(game, before or game, player) and step in (None, latest.step)
        correction = None
        if latest.by != player and own and step in (None, latest.step, *own):
            correction = await _correction(context, step if step in own else own[-1])
            if not is_allowed:
                await context.reply.in_private(in_the_way_card(game, correction))
                return
        undone, undoing = context.dry_run(Undo(step=step or latest.step, before=before))
        if (
            latest.by != player
            or undone.session != game.session
            or set(tellers_undone(game, undone)) - {player}
            or await context.look_up(look_ups.has_written_since, player=player, step=latest.step)
        ):
            await context.show_page(undo_question(game, undone, undoing, player, correction))
        else:
            await context.play(Undo(step=latest.step))

    @on_press("surely_undo")
    async def confirmed(self, context: Context, step: int) -> None:
        await context.play(Undo(step=step))

    @on_press("correct_trait")
    async def corrected(self, context: Context, step: int) -> None:
        if (correction := await _correction(context, step)) is None:
            raise OutOfDate(_("That can no longer be put back. Change the Trait on your Sheet."))
        await context.play(correction)


async def _correction(context: Context, step: int) -> CorrectTrait | None:
    entry = await context.look_up(look_ups.entry_at, step=step)
    return correction_of(entry) if entry else None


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
