"""A whole game's data: exporting it, importing it, and deleting it."""

from functools import partial

import discord

from bot.cards.privacy import claim_question, delete_question, erased_card, export_card
from bot.cards.refusal import done_card
from bot.cogs.base import GAME_GROUP, Cog, command
from bot.interactions.calls import UPLOAD_PATIENCE, Route, Undelivered, deliver
from bot.interactions.context import Context
from bot.interactions.router import on_press
from bot.storage.store import ChannelTaken
from bot.transfer.export import LARGEST_UNPACKED, export_game
from bot.transfer.parse import GZIP_MAGIC, BadFile, check_size, parse_export
from bot.ui.markup import escape
from rules.actions.characters import owner_of
from rules.actions.importing import Claim, Resume
from rules.actions.seats import Housekeeping
from rules.actions.step import check_seated
from rules.model.phrases import _
from rules.store import Outcome

_STEPS_FOR_A_THREAD = 5000
_BYTES_FOR_A_THREAD = 300_000


class TransferCog(Cog):
    group = GAME_GROUP

    @command(_("The whole game, as a file"))
    async def export(self, context: Context) -> None:
        await self.exported(context)

    @on_press("export")
    async def exported(self, context: Context) -> None:
        table, services = await context.table(), context.services
        if not context.is_manager:
            check_seated(table.game, await context.player())
        await context.take_time(private=True)
        job = partial(export_game, services.database.path, table.id, context.room_for_a_file)
        file, importable = await services.jobs.run(job, large=table.game.step > _STEPS_FOR_A_THREAD)
        await context.send_file(
            export_card(file, over_megabytes=None if importable else LARGEST_UNPACKED // 2**20),
            private=True,
        )

    @command(
        _("Start an exported game in this channel"), called="import", file=_("From game export")
    )
    async def import_(self, context: Context, file: discord.Attachment) -> None:
        services, game_id = context.services, context.interaction.id
        check_size(file.size)
        taken = await context.table_if_any()
        if taken and taken.home == context.home and not taken.game.ended:
            raise ChannelTaken
        await context.take_time(private=True)
        try:
            content = await deliver(file.read(), Route.ATTACHMENT, "import", UPLOAD_PATIENCE)
        except Undelivered:
            raise BadFile(_("Discord would not hand it over, so attach it again.")) from None
        large = len(content) > _BYTES_FOR_A_THREAD or content.startswith(GZIP_MAGIC)
        game, rows = await services.jobs.run(partial(parse_export, content, game_id), large=large)
        resume = Resume(player_name=context.player_name, place=context.place)

        async def arrive() -> Outcome:
            try:
                async with services.eraser.unless_completed(game_id):
                    await services.store.add_history(rows)
                    return await services.engine.start(
                        game_id, context.account, resume, home=context.home, game=game
                    )
            except Exception:
                await services.finish_erasing()
                raise

        await context.commit(game_id, arrive)

    @on_press("claim")
    async def claim(self, context: Context, character: int) -> None:
        await context.dry_run(Claim(character=character, player_name=context.player_name))
        step = await context.step()
        former = owner_of(step, character)
        await context.reply_private(claim_question(step.player(former), step.sheet(former)))

    @on_press("claimed")
    async def claimed(self, context: Context, character: int) -> None:
        await context.play(Claim(character=character, player_name=context.player_name))

    @command(_("Erase this game and its chronicle"))
    async def delete(self, context: Context) -> None:
        await self.ask_delete(context)

    @on_press("ask_delete")
    async def ask_delete(self, context: Context) -> None:
        await self._check_may_delete(context)
        await context.reply_private(delete_question((await context.table()).game))

    @on_press("delete")
    async def deleted(self, context: Context) -> None:
        await self._check_may_delete(context)
        table = await context.table()
        board = await context.services.boards.to_change(table.id)
        await context.services.delete_game(table.id)
        clean = await context.services.finish_erasing()
        notice = erased_card(
            _(
                "{player} has erased **{game}**.",
                player=escape(context.player_name),
                game=escape(table.game.name),
            ),
            files_are_clean=clean,
        )
        await context.show_page(done_card())
        await context.services.presenter.post(table, notice, context.audience)
        await context.services.presenter.close_all(board, table, context.audience)

    @staticmethod
    async def _check_may_delete(context: Context) -> None:
        Housekeeping(as_manager=context.is_manager).check_host(await context.step())
