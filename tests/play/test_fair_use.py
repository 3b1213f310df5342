"""One member's files and requests cost the other tables nothing."""

from datetime import timedelta

import pytest

from bench import hostile_files
from bot.storage.compaction import DEADLINE
from bot.storage.files import reading
from rules.model import limits
from tests.evening import Evening
from tests.play.test_privacy import forget, stored_bytes
from tests.play.test_transfer import SAMPLE

COOLDOWN = 600


@pytest.fixture
def mal(evening):
    return evening.person("Mal", channel=evening.server.create_text_channel("elsewhere"))


async def upload(member, content):
    return await member.run("game import", file=("game.json.gz", content))


@pytest.mark.slow
async def test_the_most_successions_survive_a_claim_and_a_restart(evening, mal):
    assert (await upload(mal, hostile_files.successions(limits.SUCCESSIONS + 5))).changed_a_game
    await mal.claim("")
    await evening.restart()
    assert len((await evening.table(mal.channel)).game.successions) == limits.SUCCESSIONS + 1
    assert "You are forgotten" in (await forget(mal)).text


async def test_an_entry_may_have_only_as_many_events_as_a_step(mal):
    too_many, most = (hostile_files.crowded_entries(2, limits.EVENTS + n) for n in (1, 0))
    assert "100 events" in (await upload(mal, too_many)).refusal
    assert (await upload(mal, most)).changed_a_game


@pytest.mark.slow
async def test_the_quota_refuses_imports_and_never_play(evening, table, mal):
    ann, _, _ = table
    importer = evening.env.bot.services.importer
    importer.quota_mb, file = 0.1, hostile_files.long_notes(0.02)
    accepted = 0
    while (answer := await upload(mal, file)).changed_a_game:
        await mal.run("game end")
        await mal.press("End game")
        assert (accepted := accepted + 1) < 6
    assert accepted > 1
    assert "host allows" in answer.refusal
    assert evening.query("SELECT * FROM journal WHERE game NOT IN (SELECT id FROM games)") == []

    abroad = evening.env.create_guild("The South").create_text_channel("sand")
    await evening.env.settle()
    assert (await upload(evening.person("Flo", channel=abroad), file)).changed_a_game

    await mal.run("game delete")
    await mal.press("Delete game")
    assert (await upload(mal, file)).changed_a_game

    importer.quota_mb = 0
    assert (await ann.run("trait add", name="Still playing")).changed_a_game
    newcomer = mal.at(evening.server.create_text_channel("new"))
    assert "host allows" in (await upload(newcomer, SAMPLE)).refusal
    assert (await newcomer.run("start")).changed_a_game


@pytest.fixture
def vacuums(evening, table):
    """Makes the file too large to clean at once, and counts the times that it is rewritten."""
    evening.query("CREATE TABLE ballast AS SELECT zeroblob(2000000)")
    ((first,),) = evening.query("PRAGMA schema_version")
    return lambda: evening.query("PRAGMA schema_version")[0][0] - first


async def join_and_forget(evening):
    mal = evening.people.get("SECRET") or evening.person("SECRET")
    await mal.run("join")
    return await forget(mal)


async def test_a_flood_of_forget_me_shares_one_vacuum_and_the_next_waits(evening, vacuums):
    for _ in range(9):
        assert "within a day" in (await join_and_forget(evening)).text
    assert vacuums() == 0
    assert evening.query("SELECT count(*) FROM erasures") == [(1,)]

    await evening.wait(60)
    assert vacuums() == 1
    assert b"SECRET" not in stored_bytes(evening)

    await join_and_forget(evening)
    await evening.wait(60)
    assert vacuums() == 1
    await evening.env.advance_time(COOLDOWN)
    assert vacuums() == 2
    assert b"SECRET" not in stored_bytes(evening)

    await evening.restart()
    assert await evening.people["Ann"].pool() == 4
    assert evening.query("PRAGMA integrity_check") == [("ok",)]
    assert evening.query("PRAGMA journal_mode") == [("wal",)]


@pytest.mark.slow
async def test_a_large_vacuum_outwaits_a_reader_and_gives_its_room_back(evening, table):
    evening.query("CREATE TABLE ballast AS SELECT zeroblob(30000000)")
    ((before,),) = evening.query("PRAGMA schema_version")
    await join_and_forget(evening)
    log = evening.database.with_name("poolaris.db-wal")
    with reading(evening.database) as backup:
        backup.executescript("BEGIN; SELECT count(*) FROM games")
        await evening.wait(45)
        assert log.stat().st_size > 30_000_000
        await table[0].set_pool(7)
        assert evening.query("SELECT count(*) FROM erasures") == [(1,)]
    await table[0].set_pool(8)
    await evening.wait(20)

    assert evening.query("PRAGMA schema_version") == [(before + 1,)]
    assert evening.query("SELECT count(*) FROM erasures") == [(0,)]
    assert b"SECRET" not in (stored := stored_bytes(evening))
    assert len(stored) < 31_000_000
    await evening.restart()
    assert await table[0].pool() == 8
    assert evening.query("PRAGMA integrity_check") == [("ok",)]


async def test_the_copy_that_an_earlier_release_left_is_erased_too(evening, table):
    (copy := evening.database.with_name("poolaris.db-compacted")).write_bytes(b"SECRET")
    await join_and_forget(evening)
    assert not copy.exists()


async def test_a_database_behind_a_symbolic_link_is_cleaned_too(tmp_path):
    (tmp_path / "disk").mkdir()
    (real := tmp_path / "disk/games.db").touch()
    (link := tmp_path / "poolaris.db").symlink_to(real)
    async with Evening(link) as evening:
        await evening.person("Ann").run("start")
        evening.query("CREATE TABLE ballast AS SELECT zeroblob(2000000)")
        await join_and_forget(evening)
        await evening.wait(60)
        assert not any(b"SECRET" in file.read_bytes() for file in real.parent.glob("*.db*"))


async def test_with_no_lull_only_the_deadline_forces_a_vacuum(evening, table, vacuums, caplog):
    ann, _, _ = table

    async def pass_in_play(seconds):
        evening._skipped += timedelta(seconds=seconds)  # noqa: SLF001
        for pool in range(5, 12):
            await ann.set_pool(pool)
            await evening.wait(5)

    await join_and_forget(evening)
    await pass_in_play(DEADLINE.total_seconds() - 300)
    await join_and_forget(evening)  # A later erasure does not put off an earlier one.
    assert vacuums() == 0
    assert "play waits" not in caplog.text

    await pass_in_play(300)
    assert vacuums() == 1
    assert "play waits" in caplog.text
    assert b"SECRET" not in stored_bytes(evening)
