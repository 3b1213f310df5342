"""Asking for companions, and sending them away."""

from bot.cards.refusal import question_card
from bot.cogs.base import Cog
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.ui.card import Button
from bot.ui.controls import does
from rules.actions.companions import DismissCompanions, InviteCompanions
from rules.model.phrases import _


class CompanionsCog(Cog):
    @on_press("companions")
    async def invite(self, context: Context) -> None:
        await context.play(InviteCompanions(player_name=context.player_name))

    @on_press("no_companions")
    async def ask_to_dismiss(self, context: Context) -> None:
        context.dry_run(DismissCompanions())
        await context.show_page(
            question_card(
                _("Send the companions away?"),
                _("Their knights leave the story for good. The game goes on without them."),
                Button(_("Dismiss"), does("dismiss_companions"), "danger"),
            )
        )

    @on_press("dismiss_companions")
    async def dismiss(self, context: Context) -> None:
        await context.play(DismissCompanions())
