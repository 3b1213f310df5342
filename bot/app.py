"""The bot itself."""

import os
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs import all_cogs
from bot.cogs.command_tree import install, sync_if_changed
from bot.process.logins import Logins
from bot.services import Services
from bot.talk.failures import answering
from bot.talk.reception import Reception, Tree
from bot.talk.router import Router
from bot.upkeep import Upkeep
from rules.engine import Clock, system_clock
from rules.model.dice import Dice

__all__ = ["create_bot"]

_PATIENCE_AT_SHUTDOWN = 20
_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Poolaris(commands.AutoShardedBot):
    def __init__(self, database: Path, dice: Dice | None, clock: Clock) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            tree_cls=Tree,
            shard_count=1,  # `poolaris run` replaces this with the number that Discord advises.
        )
        self.services = Services(self, database, dice, clock)
        self.logins = Logins(self)
        self._upkeep = Upkeep(self, self.services)
        self._cogs = all_cogs()
        self.router = Router(self._cogs)
        self._reception = Reception(self.services)
        assert isinstance(self.tree, Tree)
        self.tree.reception = self._reception

    async def setup_hook(self) -> None:
        await self.services.database.open()
        await install(self, self._cogs)
        await sync_if_changed(self)

    async def on_ready(self) -> None:
        self._upkeep.start()

    async def on_guild_join(self, server: discord.Guild) -> None:
        await self.services.retention.server_added(server.id)

    async def on_guild_remove(self, server: discord.Guild) -> None:
        await self.services.retention.server_removed(server.id, self.services.clock())

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await self.logins.before_login(initial=initial)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _ROUTED and (turn := await self._reception.admit(interaction)):
            await answering(turn, self.router.route(turn))

    async def close(self) -> None:
        self._upkeep.stop()
        await self._reception.close(_PATIENCE_AT_SHUTDOWN)
        try:
            await super().close()
        finally:
            await self.services.database.close()


def create_bot(
    database: str | os.PathLike[str], *, dice: Dice | None = None, clock: Clock | None = None
) -> Poolaris:
    """Make the bot on an SQLite file, which is created or migrated when the bot logs in.

    `dice(n)` returns n faces, and `clock()` an aware `datetime`. Tests script both.
    """
    return Poolaris(Path(database), dice, clock or system_clock)
