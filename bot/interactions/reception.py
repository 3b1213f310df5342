"""Where every interaction comes in: it is admitted once, and counted until it is answered."""

import asyncio

import discord
from cachetools import LRUCache
from discord import app_commands

from bot.interactions.answering import explain
from bot.interactions.context import Context
from bot.interactions.services import Services
from bot.locales import language
from rules.model.phrases import _, spoken
from rules.model.refusals import NotAllowed

_IDS_KEPT = 2000


class Reception:
    def __init__(self, services: Services) -> None:
        self.services = services
        self._seen: LRUCache[int, bool] = LRUCache(_IDS_KEPT)
        self._in_flight: set[asyncio.Task[object]] = set()
        self._closing = False

    async def admit(self, interaction: discord.Interaction) -> Context | None:
        """Make a context that lasts as long as the current task, or turn the interaction away."""
        task = asyncio.current_task()
        if task is None or self._seen.get(interaction.id):
            return None
        self._seen[interaction.id] = True
        # The person's own language, until a game is found.
        spoken.set(language(self.services.language_for(interaction.locale)))
        context = interaction.extras["context"] = Context(self.services, interaction)

        def finish(done: asyncio.Task[object]) -> None:
            context.reply.finish()
            self._in_flight.discard(done)
            # An interaction is part of a cycle, so what it holds would wait for the collector.
            interaction.extras, interaction.message = {}, None

        self._in_flight.add(task)
        task.add_done_callback(finish)
        if interaction.type is discord.InteractionType.autocomplete:
            context.reply.finish()  # It cannot be deferred.
            if self._closing:
                return None
        if self._closing:
            restarting = NotAllowed(_("I am restarting. Try that again in a moment."))
            await explain(self.services, context, restarting)
            return None
        await context.load()
        return context

    async def close(self, seconds: float) -> None:
        """Turn new interactions away, and let those in flight finish."""
        self._closing = True
        if in_flight := self._in_flight - {asyncio.current_task()}:
            await asyncio.wait(in_flight, timeout=seconds)


class Tree(app_commands.CommandTree[discord.Client]):
    """The command tree. It admits commands through the same `Reception` as buttons."""

    reception: Reception

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        return await self.reception.admit(interaction) is not None

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        if interaction.type is not discord.InteractionType.autocomplete:
            await explain(self.reception.services, Context.of(interaction), error)
