"""Looking back on a session, and writing it up."""

from functools import partial

from bot.cards.nemesis.calling import likeliest_first
from bot.cards.nemesis.word import news_lines
from bot.cards.story.recap import ENDS_IN_A_RECAP, has_story, recap_card
from bot.cogs.base import SESSION_GROUP, Cog, command
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.storage.journal import Topic
from bot.storage.loose_ends import open_before
from bot.storage.word import news_of
from bot.ui.card import Card
from rules.actions.story import check_session
from rules.model.phrases import _


class RecapCog(Cog):
    group = SESSION_GROUP

    @command(
        _("What happened in a session"),
        called="recap",
        session=_("Its number; the latest by default"),
        private=_("Only for you"),
    )
    async def asked(
        self, context: Context, session: int | None = None, private: bool = False
    ) -> None:
        if session is None:
            game = context.game
            session, reader = game.session, partial(has_story, game.session)
            is_new = game.last_tally and not game.tally.rolls
            if is_new and not await context.read_journal(reader, Topic.SESSION, session):
                session -= 1
        if private:
            await self.previously(context, session, 1)
        else:
            await context.post(await recap(context, session))

    @on_press("recap")
    async def recap_page(self, context: Context, session: int, number: int) -> None:
        await context.show_page(await recap(context, session, number))

    @on_press("previously")
    async def previously(self, context: Context, session: int, number: int) -> None:
        await context.show_page(await recap(context, session, number, context.player))


async def recap(context: Context, session: int, number: int = 1, reader: int | None = None) -> Card:
    check_session(context.game, session)
    ends = await context.look_up(open_before, session=session, most=ENDS_IN_A_RECAP)
    nemeses = sorted(context.game.nemeses, key=likeliest_first)
    words = [] if reader is None else await context.look_up(news_of, nemeses=nemeses)
    return await context.read_journal(
        partial(recap_card, session, number, reader, ends, news_lines(words)),
        Topic.SESSION,
        session,
    )
