"""Ending a session, and looking back on one."""

from functools import partial

from bot.cards.card import Button, Card
from bot.cards.recap import recap_card
from bot.cards.refusal import question_card
from bot.cogs.base import Cog, command
from bot.controls import does
from bot.storage.journal import Topic
from bot.talk.router import on_press
from bot.talk.turn import Turn
from rules.actions.sessions import EndSession
from rules.model.refusals import check_range
from rules.model.rulesets import TOP_UP


class SessionCog(Cog):
    group = ("session", "End a game night, or recall one")

    @command(f"End the session; low Pools rise to {TOP_UP}")
    async def end(self, turn: Turn) -> None:
        await turn.rehearse(EndSession())
        session = (await turn.table()).game.session
        await turn.tell(
            question_card(
                f"End session {session} for everyone?",
                f"Pools below {TOP_UP} are topped up, and its results can no longer be narrated.",
                Button("End session", does("end_session", session), "primary"),
            )
        )

    @on_press("end_session")
    async def ended(self, turn: Turn, session: int) -> None:
        await turn.play(EndSession(session=session))
        await turn.post(await self._recap(turn, session))

    @command("What happened in a session", session="Its number; the latest played by default")
    async def recap(self, turn: Turn, session: int | None = None) -> None:
        if session is None:
            game = (await turn.table()).game
            session = game.session if game.tally.rolls else max(1, game.session - 1)
        await turn.post(await self._recap(turn, session))

    @on_press("recap")
    async def turn_recap(self, turn: Turn, session: int, number: int) -> None:
        await turn.turn_to(await self._recap(turn, session), number)

    @staticmethod
    async def _recap(turn: Turn, session: int) -> Card:
        table = await turn.table()
        check_range("The session", session, 1, table.game.session)
        reader = partial(recap_card, session)
        return await turn.services.jobs.read_journal(table.id, reader, Topic.STORY, session)
