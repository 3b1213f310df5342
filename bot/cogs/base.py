"""What the cogs share."""

import functools
from collections.abc import Awaitable, Callable
from typing import Any, ClassVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.interactions.answering import answer
from bot.interactions.context import Context
from bot.interactions.services import Services
from rules.model.phrases import _

Handler = Callable[..., Awaitable[None]]

GAME_GROUP = ("game", _("Settings and housekeeping"))
CHARACTER_GROUP = ("character", _("Make, edit or retire your character"))
SESSION_GROUP = ("session", _("A game night, and its story"))
NEMESIS_GROUP = ("nemesis", _("Enemies who keep coming back"))


class Cog(commands.Cog):
    """Options in, one action out. Its commands go under `/poolaris`, in `group` if it has one."""

    group: ClassVar[tuple[str, str] | None] = None

    def __init__(self, services: Services) -> None:
        self.services = services

    def context_menus(self) -> list[app_commands.ContextMenu]:
        return []


def translatable(description: str) -> app_commands.locale_str:
    return app_commands.locale_str(str(description), phrase=description)


def command(
    description: str, /, *, called: str = "", **options: str
) -> Callable[[Handler], app_commands.Command[Any, ..., None]]:
    """Declare a slash command and describe its options. Its method takes a context."""

    def declare(method: Handler) -> app_commands.Command[Any, ..., None]:
        @functools.wraps(method)
        async def callback(cog: Cog, interaction: discord.Interaction, **given: object) -> None:
            context = Context.of(interaction)

            async def run() -> None:
                await method(cog, context, **context.named(given))

            await answer(cog.services, context, run)

        declared: app_commands.Command[Any, ..., None] = app_commands.Command(
            name=called or method.__name__,
            description=translatable(description),
            callback=callback,
            auto_locale_strings=False,  # Names stay in English.
        )
        return app_commands.describe(
            **{name: translatable(text) for name, text in options.items()}
        )(declared)

    return declare


def message_menu(
    services: Services, name: str, handler: Callable[[Context, discord.Message], Awaitable[None]]
) -> app_commands.ContextMenu:
    """An entry under Apps in a message's menu. Its handler takes a context and that message."""

    async def callback(interaction: discord.Interaction, message: discord.Message) -> None:
        context = Context.of(interaction)
        await answer(services, context, functools.partial(handler, context, message))

    return app_commands.ContextMenu(name=name, callback=callback)
