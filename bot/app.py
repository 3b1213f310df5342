"""The Discord client, and `create_bot`, which makes one."""

import os
from functools import partial
from pathlib import Path

import discord

from bot.cogs import all_cogs
from bot.cogs.command_tree import install, sync_if_changed
from bot.hosting.client import HostedClient
from bot.hosting.greeting import greet
from bot.interactions.answering import answer
from bot.interactions.router import Router
from bot.timing import Timing
from rules.engine import Clock, system_clock
from rules.model.dice import Dice

__all__ = ["create_bot"]

_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Poolaris(HostedClient):
    def __init__(self, database: Path, dice: Dice | None, clock: Clock, timing: Timing) -> None:
        super().__init__(database, dice, clock, timing)
        self._cogs = all_cogs(self.services)
        self.router = Router(self._cogs)

    async def setup_hook(self) -> None:
        await super().setup_hook()
        await install(self, self._cogs)
        self._root_command = await sync_if_changed(self)

    async def on_guild_join(self, server: discord.Guild) -> None:
        await super().on_guild_join(server)
        await greet(self.services, server, self._root_command)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _ROUTED and (context := await self.reception.admit(interaction)):
            await answer(self.services, context, partial(self.router.route, context))


def create_bot(
    database: str | os.PathLike[str], *, dice: Dice | None = None, clock: Clock | None = None
) -> Poolaris:
    """Make the bot on an SQLite file, which is created or migrated when the bot logs in.

    `dice(n)` returns n faces, and `clock()` an aware `datetime`. Tests script both.
    """
    return Poolaris(Path(database), dice, clock or system_clock, Timing())
