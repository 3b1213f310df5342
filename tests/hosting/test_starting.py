"""`poolaris run` starts, or says in one sentence why it cannot."""

import os
import shutil
import stat
import sys
from urllib.parse import parse_qs, urlsplit

import pytest

from bot.storage.schema import migrations
from tests.hosting.host import OLD_DATABASE, query
from tests.loopback.identities import APPLICATION_ID
from tests.loopback.rest import ENTRY_POINT

PAGE = 4096


def syncs(discord):
    return [method for method, _ in discord.requests].count("PUT")


def as_discord_returns_it(node):
    """With its own defaults added, and what is empty or false left out."""
    kept = {key: value for key, value in node.items() if value not in (False, [], {}, None)}
    kept |= {key: node[key] for key in ("min_value", "min_length", "value") if key in node}
    for key in {"options", "choices"} & kept.keys():
        kept[key] = [as_discord_returns_it(child) for child in kept[key]]
    return {"name_localizations": None, "description_localizations": None} | kept


async def test_the_first_start_prepares_everything_and_commands_are_synced_only_when_changed(
    discord, host
):
    async with host.bot as bot:
        assert query(host.database, "PRAGMA user_version") == [(len(migrations()),)]
        assert stat.S_IMODE(host.database.stat().st_mode) == 0o600
        assert parse_qs(urlsplit(bot.stdout.split()[-1]).query) == {
            "client_id": [str(APPLICATION_ID)],
            "scope": ["bot applications.commands"],
            "permissions": ["274878024704"],
        }
        assert "poolaris" in [command["name"] for command in discord.commands]
        assert syncs(discord) == 1

    defaults = {"default_member_permissions": None, "dm_permission": True, "nsfw": False}
    discord.commands = [
        {"description": ""} | as_discord_returns_it(command) | defaults
        for command in reversed(discord.commands)
    ]
    async with host.bot:
        assert syncs(discord) == 1

    root = next(command for command in discord.commands if command["name"] == "poolaris")
    root["options"].pop()
    async with host.bot:
        assert syncs(discord) == 2

    root = next(command for command in discord.commands if command["name"] == "poolaris")
    root["options"][0]["description_localizations"]["fr"] = "Une ancienne traduction"
    async with host.bot:
        assert syncs(discord) == 3


async def test_the_entry_point_of_an_activity_is_kept_and_is_no_cause_for_a_sync(discord, host):
    launch = {"name": "launch", "description": "Launch", "type": ENTRY_POINT, "handler": 2}
    launch["name_localizations"] = {"fr": "lancer"}
    discord.commands = [launch | {"id": "1", "application_id": str(APPLICATION_ID), "version": "1"}]
    for _ in range(2):
        async with host.bot:
            by_name = {command["name"]: command for command in discord.commands}
            assert launch.items() <= by_name["launch"].items()
            assert "poolaris" in by_name
            assert syncs(discord) == 1


@pytest.mark.parametrize(
    ("token", "cause"), [(None, "DISCORD_TOKEN is not set"), ("wrong", "does not accept")]
)
async def test_a_bad_token_exits_with_the_code_that_is_not_restarted(host, token, cause):
    ended = await host.poolaris("run", DISCORD_TOKEN=token)
    assert cause in ended.complaint
    assert ended.code == 78


async def test_a_discord_that_fails_is_worth_a_restart(discord, host):
    discord.faults.fail("GET", "/gateway/bot", 503)
    ended = await host.poolaris("run")
    assert "try again later" in ended.complaint
    assert ended.code == 1


async def test_a_database_that_cannot_be_created(host):
    (host.folder / "a-file").touch()
    ended = await host.poolaris("run", POOLARIS_DATABASE=host.folder / "a-file" / "poolaris.db")
    assert "its folder cannot be written, so set POOLARIS_DATABASE" in ended.complaint


async def test_a_database_that_cannot_be_written(host):
    host.has_a_campaign()
    host.database.chmod(0o400)
    if os.access(host.database, os.W_OK):
        pytest.skip("root may write any file")
    assert "change its owner or its permissions" in (await host.poolaris("run")).complaint


async def test_a_second_process_stops_and_the_first_plays_on(discord, host, ada):
    async with host.bot:
        assert "another Poolaris is running" in (await host.poolaris("run")).complaint
        assert discord.gateway.logins == 1
        assert "Join" in (await ada.run("start").reply()).labels


def overwrite(database, start, length):
    with database.open("rb+") as file:
        file.seek(start)
        file.write(b"\xa5" * length)


def from_the_future(database):
    query(database, "PRAGMA user_version = 999")


def another_programs(database):
    database.unlink()
    query(database, "CREATE TABLE recipes (name)")


def bad_header(database):
    overwrite(database, 0, 100)


def bad_middle(database):
    overwrite(database, 5 * PAGE, 3 * PAGE)


def truncated(database):
    os.truncate(database, database.stat().st_size // 2)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (from_the_future, "from a newer Poolaris"),
        (another_programs, "another program’s database"),
        (bad_header, "damaged, or is not a database"),
        (bad_middle, "damaged, so put a backup in its place"),
        (truncated, "damaged, so put a backup in its place"),
    ],
)
async def test_an_unusable_database_is_refused_and_left_untouched(discord, host, spoil, cause):
    host.has_a_campaign()
    spoil(host.database)
    before = host.database.read_bytes()
    assert cause in (await host.poolaris("run")).complaint
    assert host.database.read_bytes() == before
    assert not discord.requests


async def test_damage_after_a_clean_stop_is_still_noticed(host):
    host.has_a_campaign()
    async with host.bot as bot:
        assert await bot.terminate() == 0
    bad_middle(host.database)
    assert "damaged" in (await host.poolaris("run")).complaint


def poolaris_after(preparation):
    """The real program, in a Python whose `sqlite3` has been tampered with first."""
    connecting = "connect = sqlite3.connect\n"
    script = f"import os, sqlite3\n{connecting}{preparation}\nfrom bot.cli import main\nmain()"
    return [sys.executable, "-c", script]


OLD_SQLITE = "sqlite3.sqlite_version, sqlite3.sqlite_version_info = '3.31.1', (3, 31, 1)"
NO_JSON = """
def without_json(*arguments, **options):
    db = connect(*arguments, **options)
    db.set_authorizer(lambda _action, _table, name, *_: (name or "").startswith("json_"))
    return db
sqlite3.connect = without_json
"""
DIES_IN_THE_FIFTH_MIGRATION = """
def doomed(*arguments, **options):
    db = connect(*arguments, **options)
    db.set_trace_callback(lambda statement: "owed_since" in statement and os._exit(9))
    return db
sqlite3.connect = doomed
"""


@pytest.mark.parametrize(
    ("sqlite", "cause"),
    [(OLD_SQLITE, "SQLite (3.31.1) is too old"), (NO_JSON, "has no JSON functions")],
    ids=["old", "no JSON"],
)
async def test_a_sqlite_that_lacks_what_is_needed_is_named(discord, host, sqlite, cause):
    host.program = poolaris_after(sqlite)
    assert cause in (await host.poolaris("run")).complaint
    assert not host.database.exists()
    assert not discord.requests


async def test_a_killed_upgrade_leaves_one_copy_of_the_old_format(host):
    def formats_of_the_copies():
        copies = list(host.backups.glob("before-format-*"))
        return [query(copy, "PRAGMA user_version")[0][0] for copy in copies]

    shutil.copyfile(OLD_DATABASE, host.database)
    host.program = poolaris_after(DIES_IN_THE_FIFTH_MIGRATION)
    for _ in range(2):
        assert (await host.poolaris("run")).code == 9
        assert formats_of_the_copies() == [1]
        assert query(host.database, "PRAGMA user_version") == [(1,)]
    async with host.bot:
        assert query(host.database, "PRAGMA user_version") == [(len(migrations()),)]
    assert formats_of_the_copies() == [1]
