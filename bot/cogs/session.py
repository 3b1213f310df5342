"""Starting a game night, and ending it."""

from bot.cards.session.ending import EndingQuestion, UnendedQuestion
from bot.cards.story.endings import last_played
from bot.cards.story.recap import WHERE_IT_STOPPED
from bot.cogs.base import SESSION_GROUP, Cog, command
from bot.cogs.recap import recap
from bot.interactions.context import Context
from bot.interactions.router import on_press
from rules.actions.sessions import CallTheRoll, EndSession
from rules.model.phrases import _
from rules.model.rulesets import TOP_UP


class SessionCog(Cog):
    group = SESSION_GROUP

    @command(_("Open a game night: “previously”, and a roll call"))
    @on_press("start_session")
    async def start(self, context: Context) -> None:
        if context.seated_step().game.tally.rolls:
            await context.show_more(UnendedQuestion())
        else:
            await self.call_the_roll(context)

    @on_press("carry_on")
    async def call_the_roll(self, context: Context) -> None:
        game = context.seated_step().game
        if game.tally.rolls or game.last_tally:
            await context.post(await recap(context, last_played(game), WHERE_IT_STOPPED))
        await context.play(CallTheRoll())

    @command(_("End the session; low Pools rise to {pool}", pool=TOP_UP))
    @on_press("ask_end")
    async def end(self, context: Context) -> None:
        context.dry_run(EndSession())
        await context.show_more(EndingQuestion())

    @on_press("end_session")
    async def ended(self, context: Context, session: int) -> None:
        await context.play(EndSession(session=session))
        await context.post(await recap(context, session))
