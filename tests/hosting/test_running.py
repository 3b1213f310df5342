"""A running bot: its connections, its log, its health and its stop."""

import asyncio
import os
import sqlite3
from contextlib import closing
from operator import methodcaller

from bot.hosting.health import is_healthy, pulse_file, send_pulse
from bot.storage.database import Database
from tests.hosting.host import OLD_DATABASE, query
from tests.ledger import PATIENCE, eventually
from tests.loopback import BotProcess, Upload
from tests.resilience.test_storage_faults import full_disk

SECRET = "Quillfeather"


async def test_sigterm_finishes_a_step_in_flight(discord, host, ada):
    # It is never ready, since a chore that the stop cut short would be logged.
    async with BotProcess.brisk(discord, host.folder, ready_after=PATIENCE) as bot:
        held = discord.faults.delay("POST", "/callback")
        starting = ada.run("start", name="The Last Winter")
        await held.reached()
        stopping = asyncio.create_task(bot.terminate())
        await host.logged("stopping")
        assert "I am restarting" in (await ada.run("table").reply()).text
        assert not stopping.done()

        held.lift()
        assert await stopping == 0
    assert "The Last Winter" in starting.message.text
    assert query(host.database, "SELECT count(*) FROM games") == [(1,)]
    assert {line["level"] for line in host.log} == {"info"}


async def test_one_that_becomes_ready_while_stopping_begins_no_chore(discord, host, ada):
    ready_after = 2
    async with BotProcess.brisk(discord, host.folder, ready_after=ready_after) as bot:
        held = discord.faults.delay("POST", "/callback")
        ada.run("start")
        await held.reached()
        stopping = asyncio.create_task(bot.terminate())
        await host.logged("stopping")
        discord.requests.clear()
        await asyncio.sleep(ready_after + 1)
        held.lift()
        assert await stopping == 0
    assert not [path for method, path in discord.requests if method == "GET" and "emoji" in path]


async def test_a_chores_request_that_fails_during_the_stop_logs_no_error(discord, host, ada):
    listing = discord.faults.hang("GET", "/emojis")
    async with BotProcess.brisk(discord, host.folder) as bot:
        await listing.reached(timeout=PATIENCE)
        held = discord.faults.delay("POST", "/callback")
        ada.run("start")
        await held.reached()
        stopping = asyncio.create_task(bot.terminate())
        await host.logged("stopping")
        listing.lift()
        await ada.run("table").reply()
        held.lift()
        assert await stopping == 0
    assert {line["level"] for line in host.log} == {"info"}


async def test_sigterm_before_discord_has_answered(discord, host):
    held = discord.faults.hang("GET", "/commands")
    await host.bot.start(wait=False)
    await held.reached(timeout=60)
    assert await host.bot.terminate() == 0


async def test_it_runs_as_many_shards_as_discord_advises(discord, host, ada):
    discord.shards = 2
    on_the_other_shard = ada.at(discord.add_channel(discord.add_guild()))
    async with host.bot:
        assert discord.gateway.logins == 2
        for player in (ada, on_the_other_shard):
            assert "Join" in (await player.run("start").reply()).labels


async def test_a_dropped_connection_resumes_and_misses_nothing(discord, host, ada):
    async with host.bot:
        await ada.run("start", name="The Last Winter")
        await discord.gateway.disconnect()
        assert "The Last Winter" in (await ada.run("table").reply()).text
        assert (discord.gateway.resumes, discord.gateway.logins) == (1, 1)


async def test_the_log_is_json_and_holds_no_token_and_no_players_text(discord, host, ada):
    async with host.bot as bot:
        discord.faults.fail("POST", "/callback", 429)
        await ada.run("start", name=SECRET).reply()
        await ada.run(f"{SECRET}", text=SECRET).reply()
        form = await ada.run("character create")
        query(
            host.database,
            "CREATE TRIGGER sabotage BEFORE INSERT ON journal "
            f"BEGIN SELECT raise(ABORT, '{SECRET}'); END",
        )
        apology = await ada.submit(form, {"name": SECRET, "story": SECRET}).reply()
        assert await bot.terminate() == 0

    (failure,) = await host.logged("an interaction failed")
    assert failure["reference"] in apology.text
    assert failure["errors"][0]["type"] == "StorageError"
    assert all({"time", "level", "logger", "message"} <= line.keys() for line in host.log)
    for secret in (SECRET, discord.token, *discord.interactions):
        assert secret not in bot.stdout + bot.stderr


async def test_a_refusal_is_logged_with_what_it_takes_to_mend_it_and_nothing_else(
    discord, host, ada
):
    field = "data.components.0.components.0.content"
    async with host.bot as bot:
        discord.faults.refuse_field("POST", "/callback", field, f"{SECRET} is too long")
        starting = ada.run("start", name=SECRET)
        refusal, *_ = await host.logged("a call to Discord failed")
        assert await bot.terminate() == 0
    assert (refusal["status"], refusal["code"], refusal["fields"]) == (400, 50035, [field])
    assert (refusal["route"], refusal["card"]) == ("POST /interactions/*/callback", "welcome")
    for secret in (SECRET, ada.name, ada.id, starting.token):
        assert str(secret) not in bot.stderr


async def test_a_failed_autocomplete_logs_nobody(discord, host, ada):
    async with host.bot as bot:
        await ada.run("start").reply()
        discord.faults.fail("POST", "/callback", 404, code=10062)
        ada.complete("declare", "trait", trait=SECRET)
        await host.logged("autocomplete")
        assert await bot.terminate() == 0
    for secret in (SECRET, ada.name, ada.id):
        assert str(secret) not in bot.stderr


async def test_the_hosts_quota_refuses_an_import_and_never_play(discord, host, ada):
    export = (OLD_DATABASE.parent / "export-2.json").read_bytes()
    elsewhere = ada.at(discord.add_channel())
    host.bot.env["POOLARIS_SERVER_QUOTA_MB"] = 1
    async with host.bot:
        game = await ada.run("start")
        padded = "UPDATE journal SET body = body || printf('%*s', 1 << 20, '')"
        query(host.database, f"{padded} WHERE game = {game.id}")
        elsewhere.run("game import", file=Upload("game.json", export))
        await elsewhere.channel.wait_for("the 1 MB")
        await discord.add_user("Bo", ada.channel).run("join").reply()
        assert query(host.database, "SELECT count(*) FROM accounts") == [(2,)]

    del host.bot.env["POOLARIS_SERVER_QUOTA_MB"]
    async with host.bot:
        elsewhere.run("game import", file=Upload("game.json", export))
        await eventually(lambda: query(host.database, "SELECT count(*) FROM games") == [(2,)])


async def test_health_follows_the_bot(host):
    pulse = pulse_file(host.database)
    async with host.bot as bot:
        await eventually(pulse.exists)
        assert (await host.poolaris("health")).code == 0
        await bot.terminate()
    assert "not running" in (await host.poolaris("health")).complaint

    pulse.touch()
    os.utime(pulse, (0, 0))  # As a bot that hangs or was killed leaves it.
    assert "not running" in (await host.poolaris("health")).complaint


async def test_health_fails_when_the_disk_is_full(discord, host):
    pulse = pulse_file(host.database)
    async with BotProcess.brisk(discord, host.folder, pulse=0.25) as bot:
        await eventually(pulse.exists)
        with full_disk(bot):
            await eventually(lambda: not pulse.exists())
            assert "the disk is full" in (await host.poolaris("health")).complaint


async def test_the_pulse_is_a_real_commit_that_ends_no_lull(tmp_path):
    database = Database(tmp_path / "poolaris.db")
    await database.open()
    lull_began = database.last_write
    with closing(sqlite3.connect(database.path)) as watcher:
        before = watcher.execute("PRAGMA data_version").fetchone()
        await send_pulse(database)
        assert watcher.execute("PRAGMA data_version").fetchone() != before
    assert is_healthy(database.path)
    assert database.last_write == lull_began

    for refuses_writes in (True, False):
        pragma = f"PRAGMA query_only = {refuses_writes}"
        await database.between_transactions(methodcaller("executescript", pragma))
        await send_pulse(database)
        assert is_healthy(database.path) != refuses_writes
    await database.close()
