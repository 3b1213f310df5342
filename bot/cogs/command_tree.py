"""Gathering the cogs' commands under `/poolaris`, and telling Discord only when they change."""

from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands
from discord.http import Route

from bot.cogs.base import Cog, translatable
from bot.locales import language, nearest
from rules.model.phrases import _, said_again, speaking

_ENTRY_POINT = 4
_DECLARED = (
    "name",
    "description",
    "description_localizations",
    "type",
    "value",
    "required",
    "autocomplete",
    "contexts",
    "integration_types",
    "min_value",
    "max_value",
    "min_length",
    "max_length",
)


class _Descriptions(app_commands.Translator):
    """Names stay as they are, since the docs and the cards quote them."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: object
    ) -> str | None:
        if "phrase" not in string.extras or (code := nearest(locale)) == "en":
            return None
        with speaking(language(code)):
            return str(said_again(string.extras["phrase"]))


async def install(bot: commands.AutoShardedBot, cogs: Iterable[Cog]) -> None:
    """Cogs cannot each declare the same root group, so their commands are moved under one."""
    root = app_commands.Group(
        name="poolaris", description=translatable(_("Play Poolaris in this channel"))
    )
    groups: dict[str, app_commands.Group] = {}
    for cog in cogs:
        await bot.add_cog(cog)
        parent = root
        if cog.group:
            name, description = cog.group
            if name not in groups:
                groups[name] = app_commands.Group(
                    name=name, description=translatable(description), parent=root
                )
            parent = groups[name]
        for command in cog.get_app_commands():
            bot.tree.remove_command(command.name)
            parent.add_command(command)
        for context_menu in cog.context_menus():
            bot.tree.add_command(context_menu)
    bot.tree.add_command(root)


async def sync_if_changed(bot: commands.AutoShardedBot) -> None:
    """An app with Activities has an Entry Point command, which an overwrite may not leave out."""
    assert bot.application_id is not None
    # Without its translations, the Entry Point would lose them when it is sent back.
    registered: list[Any] = await bot.http.request(
        Route("GET", "/applications/{application_id}/commands", application_id=bot.application_id),
        params={"with_localizations": "true"},
    )
    entry_points = [command for command in registered if command.get("type") == _ENTRY_POINT]
    theirs = [command for command in registered if command not in entry_points]
    ours = [
        await c.get_translated_payload(bot.tree, _Descriptions()) for c in bot.tree.get_commands()
    ]
    if _by_name(ours) != _by_name(theirs):
        await bot.http.bulk_upsert_global_commands(bot.application_id, [*ours, *entry_points])


def _by_name(declared: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    return {command["name"]: _essence(command) for command in declared}


def _essence(node: Mapping[str, Any]) -> object:
    """What this bot declares about a command, without the ids and defaults that Discord adds."""
    own = {key: node[key] for key in _DECLARED if node.get(key)}
    return own, [_essence(child) for child in node.get("options") or node.get("choices") or ()]
