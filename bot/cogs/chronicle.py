"""The story so far: the chronicle, players' posts in it, and the record of the dice."""

import hashlib
from functools import partial

import discord
from discord import app_commands

from bot.cards.session.chronicle import Format, chronicle_cards, stats_card
from bot.cogs.base import GAME_GROUP, Cog, command
from bot.interactions.context import Context
from bot.interactions.failures import answering
from bot.interactions.router import on_press
from bot.storage.journal import Topic
from rules.actions.narration import AddNote
from rules.model.phrases import N_, _
from rules.model.refusals import NotAllowed, check_range


class ChronicleCog(Cog):
    @command(
        _("The story so far, as a file"),
        session=_("One session; all by default"),
        format=_("A web page by default"),
    )
    async def chronicle(
        self, context: Context, session: int | None = None, format: Format = "html"
    ) -> None:
        await self._publish(context, session, format)

    @on_press("chronicle")
    async def pressed(self, context: Context) -> None:
        await self._publish(context, None, "html")

    @staticmethod
    async def _publish(context: Context, session: int | None, form: Format) -> None:
        table = await context.table()
        if session is not None:
            check_range(
                session,
                1,
                table.game.session,
                N_("The session can be {least} to {most}, not {value}."),
            )
        with context.services.jobs.one_file_at_a_time(context.account):
            await context.take_time(private=False)
            reader = partial(chronicle_cards, form, session, context.room_for_a_file)
            for card in await context.read_journal(reader, Topic.STORY):
                await context.send_file(card, private=False)

    def context_menus(self) -> list[app_commands.ContextMenu]:
        return [app_commands.ContextMenu(name="Add to chronicle", callback=_add_to_chronicle)]


async def _add_to_chronicle(interaction: discord.Interaction, post: discord.Message) -> None:
    context = Context.of(interaction)
    await answering(context, _add(context, post))


async def _add(context: Context, post: discord.Message) -> None:
    if post.author.id != context.account:
        raise NotAllowed(_("You can add only your own posts. Ask its author to add this one."))
    # A digest, so that adding a post again replaces it, and yet no Discord id is journalled.
    key = hashlib.sha256(str(post.id).encode()).hexdigest()[:16]
    await context.play(AddNote(key=key, text=await context.without_ids(post.content)))


class StatsCog(Cog):
    group = GAME_GROUP

    @command(_("Wins and faces, against what is expected"))
    async def stats(self, context: Context) -> None:
        await context.reply_public(await context.read_journal(stats_card, Topic.STORY))
