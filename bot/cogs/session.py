"""Ending a session, and looking back on one."""

from functools import partial

from bot.cards.session.ending import EndingQuestion
from bot.cards.session.recap import has_story, recap_card
from bot.cogs.base import Cog, command
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.storage.journal import Topic
from bot.ui.card import Card
from rules.actions.sessions import EndSession
from rules.model.phrases import N_, _
from rules.model.refusals import check_range
from rules.model.rulesets import TOP_UP


class SessionCog(Cog):
    group = ("session", _("End a game night, or recall one"))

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
        await context.reply_public(await self._recap(context, session))

    @command(
        _("What happened in a session"),
        session=_("Its number; the latest by default"),
        private=_("Only for you"),
    )
    async def recap(
        self, context: Context, session: int | None = None, private: bool = False
    ) -> None:
        if session is None:
            game = (await context.table()).game
            session = game.session
            if not game.tally.rolls and session > 1 and not await self._has_story(context, session):
                session -= 1
        recap = await self._recap(context, session)
        await (context.reply_private(recap) if private else context.reply_public(recap))

    @on_press("recap")
    async def recap_page(self, context: Context, session: int, number: int) -> None:
        await context.show_page(await self._recap(context, session), number)

    @staticmethod
    async def _recap(context: Context, session: int) -> Card:
        table = await context.table()
        check_range(
            session, 1, table.game.session, N_("The session can be {least} to {most}, not {value}.")
        )
        reader = partial(recap_card, session)
        return await context.read_journal(reader, Topic.STORY, session)

    @staticmethod
    async def _has_story(context: Context, session: int) -> bool:
        reader = partial(has_story, session)
        return await context.read_journal(reader, Topic.STORY, session)
