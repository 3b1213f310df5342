"""Installing the app on an account, and adding the bot to a server."""

import pytest

from bot.hosting.health import pulse_file
from tests.hosting.host import eventually
from tests.loopback.channels import VIEW, Guild
from tests.loopback.identities import APPLICATION, APPLICATION_ID, new_id
from tests.loopback.process import BotProcess


@pytest.fixture
async def bot(discord, tmp_path):
    async with BotProcess.brisk(discord, tmp_path) as bot:
        yield bot


@pytest.mark.parametrize(
    ("installs", "contexts", "types"), [("0", [0, 1], [0]), ("01", [0, 1, 2], [0, 1])]
)
async def test_accounts_are_offered_only_if_the_application_allows_it(
    discord, tmp_path, monkeypatch, installs, contexts, types
):
    monkeypatch.setitem(APPLICATION, "integration_types_config", {each: {} for each in installs})
    async with BotProcess.brisk(discord, tmp_path) as bot:
        declared = [(each["contexts"], each["integration_types"]) for each in discord.commands]
    assert declared == [(contexts, types)] * 4
    link = f"client_id={APPLICATION_ID}&scope=applications.commands&integration_type=1"
    assert (link in bot.stdout) == ("1" in installs)


def joined_by(discord, *, has_a_system_channel=True, denied=0):
    guild = Guild(new_id())
    channel = discord.add_channel(guild, denied=denied)
    guild.system_channel = channel if has_a_system_channel else None
    discord.restore_guild(guild)
    return channel


async def test_on_joining_it_says_one_line_where_it_may(discord, bot):
    await eventually(pulse_file(bot.database).exists)  # Until then a server seems long joined.
    silent = [joined_by(discord, has_a_system_channel=False), joined_by(discord, denied=VIEW)]
    greeted = joined_by(discord)

    root = next(each["id"] for each in discord.commands if each["name"] == "poolaris")
    await greeted.wait_for(f"</poolaris start:{root}>")
    discord.remove_guild(greeted.guild, outage=True)
    discord.restore_guild(greeted.guild)
    await joined_by(discord).wait_for("Hello")

    asked = [path for method, path in discord.requests if method == "POST" and "/messages" in path]
    assert sum(str(greeted.id) in path for path in asked) == 1
    assert [path for path in asked for each in silent if str(each.id) in path] == []
