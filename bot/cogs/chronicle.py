"""The story so far: the chronicle, players' posts in it, and the record of the dice."""

import hashlib
from functools import partial

import discord
from discord import app_commands

from bot.cards.records import Format, chronicle_cards, stats_card
from bot.cogs.base import GAME_GROUP, Cog, command
from bot.storage.journal import Topic
from bot.talk.failures import answering
from bot.talk.router import on_press
from bot.talk.turn import Turn
from rules.actions.narration import AddNote
from rules.model.refusals import NotAllowed, check_range


class ChronicleCog(Cog):
    @command(
        "The story so far, as a file",
        session="One session; all by default",
        format="A web page by default",
    )
    async def chronicle(
        self, turn: Turn, session: int | None = None, format: Format = "html"
    ) -> None:
        await self._publish(turn, session, format)

    @on_press("chronicle")
    async def pressed(self, turn: Turn) -> None:
        await self._publish(turn, None, "html")

    @staticmethod
    async def _publish(turn: Turn, session: int | None, form: Format) -> None:
        table = await turn.table()
        if session is not None:
            check_range("The session", session, 1, table.game.session)
        await turn.take_time(private=False)
        reader = partial(chronicle_cards, form, session, turn.room_for_a_file)
        for card in await turn.services.jobs.read_journal(table.id, reader, Topic.STORY):
            await turn.send_file(card, private=False)

    def context_menus(self) -> list[app_commands.ContextMenu]:
        return [app_commands.ContextMenu(name="Add to chronicle", callback=_add_to_chronicle)]


async def _add_to_chronicle(interaction: discord.Interaction, post: discord.Message) -> None:
    turn = Turn.of(interaction)
    await answering(turn, _add(turn, post))


async def _add(turn: Turn, post: discord.Message) -> None:
    if post.author.id != turn.account:
        raise NotAllowed("You can add only your own posts. Ask its author to add this one.")
    # A digest, so that adding a post again replaces it, and yet no Discord id is journalled.
    key = hashlib.sha256(str(post.id).encode()).hexdigest()[:16]
    await turn.play(AddNote(key=key, text=post.clean_content))


class StatsCog(Cog):
    group = GAME_GROUP

    @command("Wins and faces, against what is expected")
    async def stats(self, turn: Turn) -> None:
        table = await turn.table()
        await turn.post(await turn.services.jobs.read_journal(table.id, stats_card, Topic.STORY))
