"""The story so far: the chronicle, and the record of the dice."""

from functools import partial

from bot.cards.story.chronicle import chronicle_cards, stats_card
from bot.chronicle.book import Format
from bot.cogs.base import GAME_GROUP, Cog, command
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.storage.journal import Topic
from rules.actions.story import check_session
from rules.model.phrases import _
from rules.model.refusals import NotAllowed


class ChronicleCog(Cog):
    @command(
        _("The story so far, as a file"),
        session=_("One session; all by default"),
        format=_("A web page by default; epub is for a phone"),
    )
    @on_press("chronicle")
    async def chronicle(
        self, context: Context, session: int | None = None, format: Format = "html"
    ) -> None:
        game = context.game
        if session is not None:
            check_session(game, session)
        with self.services.jobs.one_at_a_time(context.account):
            await context.reply.take_time(private=False)
            reader = partial(chronicle_cards, format, session, context.reply.room_for_a_file)
            cards = await context.read_journal(reader, Topic.STORY)
            if len(cards) > context.reply.room:
                raise NotAllowed(
                    _(
                        "That takes more files than I can send here. Ask for one session at a "
                        "time, with /poolaris chronicle."
                    )
                )
            for card in cards:
                await context.reply.send_file(card, private=False)


class StatsCog(Cog):
    group = GAME_GROUP

    @command(_("Wins and faces, against what is expected"))
    async def stats(self, context: Context) -> None:
        await context.post(await context.read_journal(stats_card, Topic.STORY))
