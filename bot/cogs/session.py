"""Ending a session, and looking back on one."""

from functools import partial

from bot.cards.recap import recap_card
from bot.cards.refusal import question_card
from bot.cogs.base import Cog, command
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.storage.journal import Topic
from bot.ui.card import Button, Card
from bot.ui.controls import does
from rules.actions.sessions import EndSession
from rules.model.refusals import check_range
from rules.model.rulesets import TOP_UP


class SessionCog(Cog):
    group = ("session", "End a game night, or recall one")

    @command(f"End the session; low Pools rise to {TOP_UP}")
    async def end(self, context: Context) -> None:
        await context.dry_run(EndSession())
        session = (await context.table()).game.session
        await context.reply_private(
            question_card(
                f"End session {session} for everyone?",
                f"Pools below {TOP_UP} are topped up, and its results can no longer be narrated.",
                Button("End session", does("end_session", session), "primary"),
            )
        )

    @on_press("end_session")
    async def ended(self, context: Context, session: int) -> None:
        await context.play(EndSession(session=session))
        await context.reply_public(await self._recap(context, session))

    @command("What happened in a session", session="Its number; the latest played by default")
    async def recap(self, context: Context, session: int | None = None) -> None:
        if session is None:
            game = (await context.table()).game
            session = game.session if game.tally.rolls else max(1, game.session - 1)
        await context.reply_public(await self._recap(context, session))

    @on_press("recap")
    async def recap_page(self, context: Context, session: int, number: int) -> None:
        await context.show_page(await self._recap(context, session), number)

    @staticmethod
    async def _recap(context: Context, session: int) -> Card:
        table = await context.table()
        check_range("The session", session, 1, table.game.session)
        reader = partial(recap_card, session)
        return await context.services.jobs.read_journal(table.id, reader, Topic.STORY, session)
