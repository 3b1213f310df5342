"""Bringing a character over from a campaign on paper."""

from bot.cards.character.brought import bring_form, brought_earlier
from bot.cards.character.trait_lines import read_nemesis_lines, read_trait_lines
from bot.cogs.base import CHARACTER_GROUP, Cog, command
from bot.interactions.context import Context
from bot.interactions.router import on_press, on_submit, opens_form
from bot.ui.form import Form
from bot.ui.typed_input import read_number
from rules.actions.bringing import Approve, Bring, Decline
from rules.model.phrases import _


class BringingCog(Cog):
    group = CHARACTER_GROUP

    @command(_("Bring a character as it stands on paper"))
    async def bring(self, context: Context) -> None:
        await context.open(await self.bring_form(context))

    @opens_form("bring")
    async def bring_form(self, context: Context) -> Form:
        context.dry_run(Bring(name=context.placeholder, pool=0, player_name=context.player_name))
        return bring_form(context.game, context.player)

    @on_submit("bring")
    async def brought(self, context: Context) -> None:
        was = brought_earlier(context.game, context.player)
        traits, nemeses = (was.character.traits, was.nemeses) if was else ((), ())
        await context.play(
            Bring(
                name=context.typed["name"],
                story=context.typed["story"],
                traits=read_trait_lines(context.typed["traits"], traits),
                pool=read_number(context.typed["pool"]),
                nemeses=read_nemesis_lines(context.typed["nemeses"], nemeses),
                player_name=context.player_name,
            )
        )

    @on_press("approve")
    async def approve(self, context: Context, brought: int) -> None:
        await context.play(Approve(papers=brought, as_manager=context.is_manager))

    @on_press("decline")
    async def decline(self, context: Context, brought: int) -> None:
        await context.play(Decline(papers=brought, as_manager=context.is_manager))
