"""The client as a process hosts it: its database, its logins and its chores."""

import asyncio
import logging
import re
from pathlib import Path

import discord
from discord.ext import commands

from bot.hosting.logins import Logins
from bot.hosting.scheduled import ScheduledChores
from bot.interactions.reception import Reception, Tree
from bot.interactions.services import Services
from bot.storage.replay import replay_erasures
from bot.storage.schema import migrate
from bot.timing import Timing
from bot.transfer.spool import clear_spools
from rules.engine import Clock
from rules.model.dice import Dice

_SHUTDOWN_TIMEOUT = 20
_LOGGERS_THAT_NAME_PEOPLE = ("discord.app_commands.tree", "discord.http", "discord.webhook.async_")


def _without_ids(line: logging.LogRecord) -> bool:
    line.msg, line.args = re.sub(r"[0-9]{15,20}", "0", line.getMessage()), None
    return True


class HostedClient(commands.AutoShardedBot):
    def __init__(self, database: Path, dice: Dice | None, clock: Clock, timing: Timing) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            tree_cls=Tree,
            guild_ready_timeout=timing.ready_after,
            shard_count=1,  # `poolaris run` replaces this with the number that Discord advises.
        )
        self.services = Services(self, database, dice, clock, timing)
        self.logins = Logins(self)
        self.reception = Reception(self.services)
        self._has_opened = False
        self._chores = ScheduledChores(self, self.services)
        assert isinstance(self.tree, Tree)
        self.tree.reception = self.reception
        for name in _LOGGERS_THAT_NAME_PEOPLE:
            logging.getLogger(name).addFilter(_without_ids)

    async def setup_hook(self) -> None:
        path = self.services.database.path
        await asyncio.to_thread(migrate, path)
        await asyncio.to_thread(replay_erasures, path, path, self.services.clock())
        await self.services.database.open()
        await self.services.delivery.open()
        clear_spools(path)
        self._has_opened = True

    async def on_ready(self) -> None:
        self._chores.start()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        """What Discord sends from now until the shard has resumed is a replay."""
        self.services.lateness.shards_resuming.add(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.services.lateness.shards_resuming.discard(shard_id)

    on_shard_connect = on_shard_resumed

    async def on_guild_join(self, server: discord.Guild) -> None:
        await self.services.retention.server_added(server.id)

    async def on_guild_remove(self, server: discord.Guild) -> None:
        await self.services.retention.server_removed(server.id, self.services.clock())

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await self.logins.before_login(initial=initial)

    async def close(self) -> None:
        if not self._has_opened:  # discord.py cannot close a sharded client that never logged in.
            await self.http.close()
            await self.services.database.close()
            return
        self._chores.stop()
        await self.reception.close(_SHUTDOWN_TIMEOUT)
        try:
            await self.services.delivery.close()
            await super().close()
        finally:
            await self.services.database.close()
