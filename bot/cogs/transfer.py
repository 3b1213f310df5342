"""A whole game's data: exporting it, importing it, and deleting it."""

from functools import partial

import discord

from bot.cards.privacy import claim_question, delete_question, erased_card, export_card
from bot.cards.refusal import done_card
from bot.cogs.base import GAME_GROUP, Cog, command
from bot.cogs.game_list import GameList
from bot.cogs.seats import check_channel_is_free
from bot.discord_api.requests import FILE_TIMEOUT, RequestFailed, Route, request
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.jobs.runner import Job, journal_size
from bot.storage.journal import Topic
from bot.storage.unreadable import UnreadableGame
from bot.transfer.export import LARGEST_UNPACKED, export_game
from bot.transfer.json_stream import BadFile
from bot.transfer.parse import check_size
from bot.ui.controls import does
from bot.ui.markup import escape
from rules.actions.importing import Claim, Resume
from rules.actions.seats import Housekeeping
from rules.actions.step import check_seated_or_host
from rules.model.phrases import _
from rules.store import Table


class TransferCog(Cog):
    group = GAME_GROUP

    @command(_("The whole game, as a file"))
    async def export(self, context: Context) -> None:
        await self.exported(context)

    @on_press("export_game")
    async def export_listed(self, context: Context, game: int) -> None:
        await GameList(self.services, context).reach(game)
        await self.exported(context)

    @on_press("export")
    async def exported(self, context: Context) -> None:
        table, services = context.table, self.services
        if not context.is_manager:
            check_seated_or_host(table.game, context.player)
        wanted = (services.database.path, table.id)
        work = partial(export_game, *wanted, context.reply.room_for_a_file)
        job = Job(work, partial(journal_size, *wanted, Topic.TABLE_TALK), table.game.step)
        with services.jobs.one_at_a_time(context.account):
            await context.reply.take_time(private=True)
            file, importable = await services.jobs.run(context.account, job)
            limit = None if importable else LARGEST_UNPACKED // 2**20
            await context.reply.send_file(export_card(file, over_megabytes=limit), private=True)

    @command(
        _("Start an exported game in this channel"), called="import", file=_("From game export")
    )
    async def import_(self, context: Context, file: discord.Attachment) -> None:
        services, game_id = self.services, context.interaction.id
        check_size(file.size)
        check_channel_is_free(context)
        resume = Resume(player_name=context.player_name, place=context.place)
        with services.jobs.one_at_a_time(context.account):
            await context.reply.take_time(private=True)
            home, upload = context.home, _read(file)
            await context.show(
                await services.importer.start(game_id, context.account, home, upload, resume)
            )
        await context.note_place()

    @on_press("claim_seat")
    async def claim_seat(self, context: Context, former: int) -> None:
        claim = Claim(former=former, player_name=context.player_name)
        context.dry_run(claim)
        await context.reply.in_private(claim_question(claim.named(context.step())))

    @on_press("claimed_seat")
    async def claimed_seat(self, context: Context, former: int) -> None:
        await context.play(Claim(former=former, player_name=context.player_name))

    @command(_("Erase this game and its chronicle"))
    @on_press("ask_delete")
    async def delete(self, context: Context) -> None:
        context.reply.game_id, table = await self._to_delete(context)
        await context.reply.in_private(
            delete_question(table.game if table else None, does("delete"))
        )

    @on_press("ask_delete_game")
    async def ask_delete_listed(self, context: Context, game: int) -> None:
        listing = await GameList(self.services, context).reach(game)
        await context.show_page(delete_question(listing.game, does("delete_game", game)))

    @on_press("delete_game")
    async def delete_listed(self, context: Context, game: int) -> None:
        await GameList(self.services, context).reach(game)
        await self.deleted(context)

    @on_press("delete")
    async def deleted(self, context: Context) -> None:
        services = self.services
        game_id, table = await self._to_delete(context)
        await context.reply.confirm_in_time(private=True)
        messages = await services.delivery.cache.of(game_id)
        await services.delete_game(game_id)
        clean = await services.eraser.finish()
        if table is None or context.is_from_afar:
            await context.show_page(erased_card(_("That game is erased."), files_are_clean=clean))
        else:
            player, game = escape(context.player_name), escape(table.game.name)
            notice = _("{player} has erased **{game}**.", player=player, game=game)
            await context.show_page(done_card())
            await context.post(erased_card(notice, files_are_clean=clean))
        if table:
            await services.delivery.close_cards(messages, table, context.reply)

    async def _to_delete(self, context: Context) -> tuple[int, Table | None]:
        """The game's id, and the game unless it is unreadable."""
        try:
            table = context.table
        except UnreadableGame as unreadable:
            host = await self.services.store.host_of(unreadable.game_id)
            is_here = context.is_from_afar or unreadable.game_id == await context.game_here()
            if not (is_here and (context.is_manager or context.account == host)):
                raise
            return unreadable.game_id, None
        Housekeeping(as_manager=context.is_manager).check_host(context.step())
        return table.id, table


async def _read(file: discord.Attachment) -> bytes:
    try:
        return await request(file.read(), Route.ATTACHMENT, "import", FILE_TIMEOUT)
    except RequestFailed:
        raise BadFile(_("Discord would not hand it over, so attach it again.")) from None
