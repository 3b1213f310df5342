"""Long work in the real process: its order and its memory."""

import asyncio
import io
import json
import sqlite3
import zipfile
from contextlib import asynccontextmanager, closing, suppress

import psutil
import pytest

from bench import hostile_files
from bench.fixtures import SERVER, account_id, channel_id, write_database
from bench.footprint import peak_during
from bench.member import chronicle, download, elsewhere, import_file, outcome
from tests.ledger import PATIENCE

CONFLICTS = 10_000
MOST_MEGABYTES = 500


@pytest.fixture
def conflicts():
    """Enough for a job to need a process, and to be caught at work in it."""
    return 1000


@pytest.fixture
def ann(discord, conflicts, tmp_path):
    """The host of a long campaign. Ask for her before the bot."""
    write_database(tmp_path / "poolaris.sqlite3", games=1, conflicts=conflicts)
    channel = discord.add_channel(discord.add_guild(SERVER), channel_id=channel_id(0))
    return discord.add_user("Ann", channel, user_id=account_id(0, 1))


@pytest.fixture
def mal(discord):
    return discord.add_user("Mal", discord.add_channel())


@asynccontextmanager
async def capped(bot):
    """The cap keeps a failure from taking the machine. Nothing but the log may reach stderr."""
    process, ended = psutil.Process(bot.pid), asyncio.Event()
    if psutil.LINUX:
        process.rlimit(psutil.RLIMIT_DATA, (MOST_MEGABYTES * 2**20,) * 2)
    peak = asyncio.create_task(peak_during(process, ended.wait()))
    try:
        yield
    finally:
        ended.set()
    assert await peak < MOST_MEGABYTES
    assert {line["level"] for line in logged(bot)} <= {"info", "warning"}


def logged(bot):
    return [json.loads(line) for line in bot.stderr.splitlines()]


def long_jobs(bot):
    return [line["bytes"] for line in logged(bot) if line["message"] == "a long job began"]


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return found


async def when_free(ask, *details, **options):
    """A file is seen here a moment before the bot learns that it has arrived."""
    while "still working" in str(answer := await ask(*details, **options)):
        pass
    return answer


async def export(member):
    return await outcome(member.run("game export"))


def worker_of(bot):
    for child in psutil.Process(bot.pid).children():
        with suppress(psutil.NoSuchProcess):
            if "--multiprocessing-fork" in child.cmdline():
                return child
    return None


async def test_hostile_files_are_refused_and_leave_nothing(bot, mal):
    files = {
        "game.successions is not valid": hostile_files.successions(10_001),
        "more than the 100 events": hostile_files.crowded_entries(1450, 450),
        "history[0] is not valid": hostile_files.padded_lists(99),
        "limit of 100 MB": hostile_files.padded_lists(101),
        "premature EOF": hostile_files.empty_members(1),
        "not a Poolaris export": b"[" * 1000,
    }
    async with capped(bot):
        for cause, file in files.items():
            assert cause in (await import_file(mal, file)).text.replace("\\", "")
    with closing(sqlite3.connect(bot.database)) as db:
        assert db.execute("SELECT count(*) FROM journal").fetchone() == (0,)
    assert not list(bot.directory.glob("*-imports/*"))


async def test_an_accepted_file_too_large_to_read_stops_at_the_limit(bot, mal):
    async with capped(bot):
        assert not (await import_file(mal, hostile_files.deaths(2500))).ephemeral
        for answer in await asyncio.gather(*(outcome(mal.run("game stats")) for _ in range(3))):
            assert "more memory or time" in answer.text
        assert (await mal.complete("character pick", "name")).data["choices"]
        assert (await export(mal)).files
    assert len(long_jobs(bot)) == 3


async def test_a_megabyte_of_the_densest_entries_makes_every_book(bot, mal):
    await import_file(mal, hostile_files.crowded_entries(220, 100))
    for form in ("html", "markdown", "epub"):
        assert (await when_free(chronicle, mal, format=form))[0].files
    assert 950_000 < long_jobs(bot)[-1] <= 1_000_000


@pytest.mark.parametrize("conflicts", [CONFLICTS])
async def test_all_the_work_of_a_long_campaign_fits(ann, bot):
    async with capped(bot):
        for form in ("html", "markdown", "epub"):
            messages = await when_free(chronicle, ann, format=form)
            parts = [file for message in messages for file in message.files.values()]
            if form == "epub":
                volumes = [zipfile.ZipFile(io.BytesIO(part)) for part in parts]
                parts = [volume.read(name) for volume in volumes for name in volume.namelist()]
            assert sum(part.count(b"Would avoid") for part in parts) == CONFLICTS
        assert f"of {CONFLICTS // 4}" in (await outcome(ann.run("game stats"))).text
        assert (await when_free(download, ann)).files
        (file,) = (await when_free(export, ann)).files.values()
        assert not (await when_free(import_file, elsewhere(ann), file)).ephemeral


async def test_twenty_chronicles_are_one_job_and_small_work_passes_it(discord, ann, bot, mal):
    onlooker, friend = (discord.add_user(name, ann.channel) for name in ("Ed", "Flo"))
    flood = [asyncio.create_task(chronicle(onlooker, format="markdown")) for _ in range(20)]
    worker = await until(lambda: worker_of(bot))
    if psutil.POSIX:
        await until(lambda: worker.nice() > psutil.Process(bot.pid).nice())
    worker.suspend()
    try:
        same = asyncio.create_task(chronicle(friend, format="markdown"))
        await until(lambda: sum(asked.done() for asked in flood) == 19)
        assert "still working" in (await outcome(onlooker.run("game stats"))).text
        assert not (await import_file(mal, hostile_files.crowded_entries(20, 10))).ephemeral
        assert not (await outcome(ann.run("session recap"))).ephemeral
        assert not same.done()
    finally:
        worker.resume()

    (made,) = (parts for parts in await asyncio.gather(*flood) if parts[0].files)
    assert [part.files for part in await same] == [part.files for part in made]
    assert len(long_jobs(bot)) == 1


async def test_the_queue_of_long_work_has_an_end(discord, ann, bot):
    file = hostile_files.long_notes(0.2)
    members = [discord.add_user(f"Member {n}", discord.add_channel()) for n in range(7)]
    first = asyncio.create_task(outcome(ann.run("game stats")))
    worker = await until(lambda: worker_of(bot))
    worker.suspend()
    try:
        imports = [asyncio.create_task(import_file(member, file)) for member in members]
        (refused,) = await until(lambda: [asked for asked in imports if asked.done()])
        assert "too much long work" in refused.result().text
    finally:
        worker.resume()
    answers = await asyncio.gather(first, *imports)
    assert sum(not answer.ephemeral for answer in answers) == len(long_jobs(bot)) == 7
