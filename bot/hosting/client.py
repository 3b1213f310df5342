"""The client as a process hosts it: its database, its logins and its chores."""

from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

from bot.hosting.logins import Logins
from bot.hosting.scheduled import ScheduledChores
from bot.interactions.reception import Reception, Tree
from bot.interactions.services import Services
from rules.engine import Clock
from rules.model.dice import Dice

_PATIENCE_AT_SHUTDOWN = 20


class HostedClient(commands.AutoShardedBot):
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
        self.reception = Reception(self.services)
        self._chores = ScheduledChores(self, self.services)
        assert isinstance(self.tree, Tree)
        self.tree.reception = self.reception

    async def setup_hook(self) -> None:
        await self.services.database.open()

    async def on_ready(self) -> None:
        self._chores.start()

    async def on_guild_join(self, server: discord.Guild) -> None:
        await self.services.retention.server_added(server.id)

    async def on_guild_remove(self, server: discord.Guild) -> None:
        await self.services.retention.server_removed(server.id, self.services.clock())

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await self.logins.before_login(initial=initial)

    async def close(self) -> None:
        self._chores.stop()
        await self.reception.close(_PATIENCE_AT_SHUTDOWN)
        try:
            await self.services.catch_up.settle()
            await super().close()
        finally:
            await self.services.database.close()
