"""Commands are synced when any declared field differs from Discord's, and only then."""

import pytest
from discord import Permissions
from discord.http import Route

from bot.app import create_bot
from bot.cogs.command_tree import sync_if_changed

ADMINISTRATORS_ONLY = "0"
NEVER_SET = object()


@pytest.fixture
async def synced(discord, tmp_path, monkeypatch):
    """Logs the bot in, which syncs. Gives a function that says whether it would sync again."""
    monkeypatch.setattr(Route, "BASE", discord.api_url)
    async with create_bot(tmp_path / "poolaris.db") as bot:
        await bot.login(discord.token)

        async def syncs():
            discord.requests.clear()
            await sync_if_changed(bot)
            return any(method == "PUT" for method, _ in discord.requests)

        yield bot, syncs


def nodes(parents):
    for node in parents:
        yield node
        yield from nodes(node.get("options") or node.get("choices") or ())


def first_with(discord, field):
    return next(node for node in nodes(discord.commands) if node.get(field))


async def test_what_discord_adds_is_no_cause_for_a_sync(discord, synced):
    _, syncs = synced
    assert not await syncs()
    discord.commands.reverse()
    for node in nodes(discord.commands):
        node["a_field_of_next_year"] = True
    assert not await syncs()


async def test_a_difference_in_any_one_field_is_synced_once(discord, synced):
    _, syncs = synced
    for beside, field, earlier in [
        ("channel_types", "channel_types", [0]),
        ("channel_types", "channel_types", NEVER_SET),
        ("version", "default_member_permissions", "32"),
        ("version", "default_member_permissions", ADMINISTRATORS_ONLY),
        ("version", "nsfw", True),
        ("version", "contexts", [0]),
        ("version", "integration_types", [0, 1]),
        ("version", "name_localizations", {"fr": "polaire"}),
        ("value", "name_localizations", {"fr": "choix"}),
        ("value", "value", "another"),
        ("choices", "choices", NEVER_SET),
        ("required", "required", NEVER_SET),
        ("autocomplete", "autocomplete", NEVER_SET),
        ("autocomplete", "min_length", 0),
        ("autocomplete", "max_length", 1),
    ]:
        node = first_with(discord, beside)
        if earlier is NEVER_SET:
            del node[field]
        else:
            node[field] = earlier
        assert await syncs(), field
        assert not await syncs(), field


@pytest.mark.parametrize("permissions", [Permissions.none(), Permissions(manage_guild=True)])
async def test_declared_permissions_are_synced_once(discord, synced, permissions):
    bot, syncs = synced
    bot.tree.get_command("poolaris").default_permissions = permissions
    assert await syncs()
    assert not await syncs()
