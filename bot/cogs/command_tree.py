"""Gathering the cogs' commands under `/poolaris`, and telling Discord only when they change."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from operator import itemgetter
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands
from discord.http import Route

from bot.cogs.base import Cog, translatable
from bot.locales import language, nearest
from rules.model.phrases import _, said_again, speaking

_Node = Mapping[str, Any]

_SLASH, _ENTRY_POINT = 1, 4
_DECLARABLE = {
    "autocomplete",
    "channel_types",
    "choices",
    "contexts",
    "default_member_permissions",
    "description",
    "description_localizations",
    "integration_types",
    "max_length",
    "max_value",
    "min_length",
    "min_value",
    "name_localizations",
    "nsfw",
    "options",
    "required",
}
"""The fields to compare even if this version omits them: an earlier one may have set them."""
_SUPERSEDED = {"dm_permission"}
"""discord.py still sends this field, but Discord goes by `contexts`."""


class _Descriptions(app_commands.Translator):
    """Translates descriptions only. Names stay in English, since docs and cards quote them."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: object
    ) -> str | None:
        if "phrase" not in string.extras or (code := nearest(locale)) == "en":
            return None
        with speaking(language(code)):
            return str(said_again(string.extras["phrase"]))


async def install(bot: commands.AutoShardedBot, cogs: Iterable[Cog]) -> None:
    """Cogs cannot each declare the same root group, so their commands are moved under one."""
    # Discord refuses commands for accounts from an application that has User Install off.
    on_accounts = bool(bot.application and bot.application.user_integration_config)
    bot.tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=on_accounts)
    bot.tree.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=True, private_channel=on_accounts
    )
    root = app_commands.Group(
        name="poolaris", description=translatable(_("Play Poolaris in this channel"))
    )

    @cache
    def group(name: str, description: str) -> app_commands.Group:
        return app_commands.Group(name=name, description=translatable(description), parent=root)

    for cog in cogs:
        await bot.add_cog(cog)
        parent = group(*cog.group) if cog.group else root
        for command in cog.get_app_commands():
            bot.tree.remove_command(command.name)
            parent.add_command(command)
        for context_menu in cog.context_menus():
            bot.tree.add_command(context_menu)
    bot.tree.add_command(root)


async def sync_if_changed(bot: commands.AutoShardedBot) -> int:
    """Return the id of `/poolaris`.

    An app with Activities has an Entry Point command, which an overwrite may not leave out.
    """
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
    identity = itemgetter("type", "name")
    if not _all_match(sorted(ours, key=identity), sorted(theirs, key=identity)):
        everything = [*ours, *entry_points]
        theirs = await bot.http.bulk_upsert_global_commands(bot.application_id, everything)
    return next(int(each["id"]) for each in theirs if identity(each) == (_SLASH, "poolaris"))


def _all_match(ours: Sequence[_Node], theirs: Sequence[_Node]) -> bool:
    return len(ours) == len(theirs) and all(map(_matches, ours, theirs))


def _matches(ours: _Node, theirs: _Node) -> bool:
    """Compare a command, option or choice, ignoring the ids and fields that Discord adds."""
    for field in (ours.keys() | _DECLARABLE) - _SUPERSEDED:
        if field in ("options", "choices"):
            if not _all_match(ours.get(field) or (), theirs.get(field) or ()):
                return False
        elif _normalised(ours, field) != _normalised(theirs, field):
            return False
    return True


def _normalised(node: _Node, field: str) -> object:
    """Absent, null, false and empty all mean the default. Zero is a value like any other."""
    value = node.get(field)
    if value is False or value in (None, "", [], {}):
        return None
    if field == "default_member_permissions":
        return int(node[field])  # It is sent as a number, and returned as a string.
    return sorted(value) if isinstance(value, list) else value
