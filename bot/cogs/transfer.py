"""A whole game's data: exporting it, importing it, and deleting it."""

from functools import partial

import discord

from bot.cards.markup import plain
from bot.cards.privacy import claim_question, delete_question, erased_card, export_card
from bot.cards.refusal import DONE
from bot.cogs.base import GAME_GROUP, Cog, command
from bot.storage.store import ChannelTaken
from bot.talk.calls import UPLOAD_PATIENCE, Undelivered, deliver
from bot.talk.router import on_press
from bot.talk.turn import Turn
from bot.transfer.export import export_game
from bot.transfer.parse import GZIP_MAGIC, BadFile, check_size, parse_export
from rules.actions.characters import owner_of
from rules.actions.importing import Claim, Resume
from rules.actions.seats import Housekeeping
from rules.actions.step import check_seated

_STEPS_FOR_A_THREAD = 5000
_BYTES_FOR_A_THREAD = 300_000


class TransferCog(Cog):
    group = GAME_GROUP

    @command("The whole game, as a file")
    async def export(self, turn: Turn) -> None:
        await self.exported(turn)

    @on_press("export")
    async def exported(self, turn: Turn) -> None:
        table, services = await turn.table(), turn.services
        if not turn.is_manager:
            check_seated(table.game, await turn.player())
        await turn.take_time(private=True)
        job = partial(export_game, services.database.path, table.id, turn.room_for_a_file)
        file, importable = await services.jobs.run(job, large=table.game.step > _STEPS_FOR_A_THREAD)
        await turn.send_file(export_card(file, importable=importable), private=True)

    @command("Start an exported game in this channel", called="import", file="From game export")
    async def import_(self, turn: Turn, file: discord.Attachment) -> None:
        services, game_id = turn.services, turn.interaction.id
        check_size(file.size)
        taken = await turn.table_if_any()
        if taken and taken.home == turn.home and not taken.game.ended:
            raise ChannelTaken
        await turn.take_time(private=True)
        try:
            content = await deliver(file.read(), UPLOAD_PATIENCE)
        except Undelivered:
            raise BadFile("Discord would not hand it over, so attach it again") from None
        large = len(content) > _BYTES_FOR_A_THREAD or content.startswith(GZIP_MAGIC)
        game, rows = await services.jobs.run(partial(parse_export, content, game_id), large=large)
        resume = Resume(player_name=turn.player_name, place=turn.place)
        try:
            async with services.eraser.unless_completed(game_id):
                await services.store.add_history(rows)
                outcome = await services.engine.start(
                    game_id, turn.account, resume, home=turn.home, game=game
                )
        except Exception:
            await services.finish_erasing()
            raise
        await turn.show(outcome)

    @on_press("claim")
    async def claim(self, turn: Turn, character: int) -> None:
        await turn.rehearse(Claim(character=character, player_name=turn.player_name))
        step = await turn.step()
        former = owner_of(step, character)
        await turn.tell(claim_question(step.player(former), step.sheet(former)))

    @on_press("claimed")
    async def claimed(self, turn: Turn, character: int) -> None:
        await turn.play(Claim(character=character, player_name=turn.player_name))

    @command("Erase this game and its chronicle")
    async def delete(self, turn: Turn) -> None:
        await self.ask_delete(turn)

    @on_press("ask_delete")
    async def ask_delete(self, turn: Turn) -> None:
        await self._check_may_delete(turn)
        await turn.tell(delete_question((await turn.table()).game))

    @on_press("delete")
    async def deleted(self, turn: Turn) -> None:
        await self._check_may_delete(turn)
        table = await turn.table()
        await turn.services.delete_game(table.id)
        clean = await turn.services.finish_erasing()
        notice = erased_card(
            f"<@{turn.account}> has erased **{plain(table.game.name)}**.", files_are_clean=clean
        )
        await turn.turn_to(DONE)
        await turn.services.presenter.post(table, notice, turn.audience)

    @staticmethod
    async def _check_may_delete(turn: Turn) -> None:
        Housekeeping(as_manager=turn.is_manager).check_host(await turn.step(), "delete the game")
