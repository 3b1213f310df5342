"""Ending a session."""

from bot.cards.session.ending import EndingQuestion
from bot.cogs.base import SESSION_GROUP, Cog, command
from bot.cogs.recap import recap
from bot.interactions.context import Context
from bot.interactions.router import on_press
from rules.actions.sessions import EndSession
from rules.model.phrases import _
from rules.model.rulesets import TOP_UP


class SessionCog(Cog):
    group = SESSION_GROUP

    @command(_("End the session; low Pools rise to {pool}", pool=TOP_UP))
    async def end(self, context: Context) -> None:
        await self.ask_end(context)

    @on_press("ask_end")
    async def ask_end(self, context: Context) -> None:
        await context.dry_run(EndSession())
        await context.show_more(EndingQuestion())

    @on_press("end_session")
    async def ended(self, context: Context, session: int) -> None:
        await context.play(EndSession(session=session))
        await context.reply_public(await recap(context, session))
