"""A server's games, from any of its channels: listing them, and moving one."""

from contextlib import suppress
from dataclasses import replace

import discord
from discord import AppCommandOptionType, ChannelType, app_commands
from discord.app_commands.transformers import IdentityTransformer

from bot.cards.table.directory import ON_A_PAGE, directory_card, manage_card
from bot.cards.table.moving import moved_line, widening_question
from bot.cogs.base import GAME_GROUP, Cog, command
from bot.cogs.game_list import GameList
from bot.delivery.looks import readable_table
from bot.discord_api.access import Access, MemberView, shows_to_more
from bot.discord_api.requests import RequestFailed
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.ui.paging import page_count, within
from rules.actions.moving import Move
from rules.model.phrases import _
from rules.model.refusals import NotAllowed


class _Destination(IdentityTransformer[discord.Client]):
    """A channel as the interaction gives it, since the cache may lack or obfuscate it."""

    @property
    def channel_types(self) -> list[ChannelType]:
        threads = [ChannelType.news_thread, ChannelType.private_thread, ChannelType.public_thread]
        return [ChannelType.text, ChannelType.news, *threads, ChannelType.voice]


_Channel = app_commands.Transform[
    app_commands.AppCommandChannel | app_commands.AppCommandThread,
    _Destination(AppCommandOptionType.channel),
]


class ServerCog(Cog):
    group = GAME_GROUP

    @command(_("The games in this server"), called="list")
    async def list_(self, context: Context) -> None:
        await self.games(context, 1)

    @on_press("games")
    async def games(self, context: Context, number: int) -> None:
        context.check_is_in_a_server()
        games = GameList(self.services, context)
        shown = await games.visible()
        pages = page_count(len(shown), ON_A_PAGE)
        number = within(number, pages)
        page = shown[(number - 1) * ON_A_PAGE :][:ON_A_PAGE]
        listings = [listing for listed in page if (listing := await games.listing(listed))]
        await context.show_page(directory_card(listings, number, pages))

    @on_press("manage")
    async def manage(self, context: Context, game: int) -> None:
        await context.show_page(manage_card(await GameList(self.services, context).reach(game)))

    @command(_("Move this game, whole, to another channel"), channel=_("One with no game"))
    async def move(self, context: Context, channel: _Channel) -> None:
        context.check_is_in_a_server()
        await self._move(context, self._view(context).chosen(channel), is_sure=False)

    @on_press("move_here")
    async def move_here(self, context: Context, game: int) -> None:
        await GameList(self.services, context).reach(game)
        await self._move(context, await self._view(context).of(context.place), is_sure=False)

    @on_press("move_anyway")
    async def move_anyway(self, context: Context, game: int, channel: int) -> None:
        await GameList(self.services, context).reach(game)
        await self._move(context, await self._view(context).of(channel), is_sure=True)

    def _view(self, context: Context) -> MemberView:
        return MemberView(context.interaction, self.services.channels)

    async def _move(self, context: Context, to: Access, *, is_sure: bool) -> None:
        table = context.table
        origin = await self._view(context).of(table.home.channel)
        if not to.may_play or origin.may_play is False:
            raise NotAllowed(_("To move a game you must be able to play in both channels."))
        move = Move(origin=table.home.channel, to=to.id, as_manager=context.is_manager)
        context.dry_run(move)
        await self._check_is_free(context, to)
        if not is_sure and shows_to_more(origin, to):
            await context.show_page(widening_question(table, to.id))
            return
        arrived = replace(table, home=table.home._replace(channel=to.id))
        await context.play(move, done=moved_line(arrived))
        if to.parent:
            await self.services.store.note_parent(table.id, to.id, to.parent)

    async def _check_is_free(self, context: Context, to: Access) -> None:
        services, home, channel = self.services, context.table.home, to.id
        if channel == home.channel:
            raise NotAllowed(_("The game is there already."))
        if resident := await services.store.game_in(channel, None):
            there = await readable_table(services.engine, resident)
            if there is None or not there.game.ended:
                raise NotAllowed(_("That channel already has a game. Choose an empty one."))
        # An archived thread is not cached, and is judged by its own channel.
        new_home = home._replace(channel=to.parent or channel)
        with suppress(RequestFailed):
            if not services.channels.place(new_home, channel, context.reply).is_reply_only:
                return
        raise NotAllowed(
            _("I may not post there. Give me View Channel and Send Messages in it first.")
        )
