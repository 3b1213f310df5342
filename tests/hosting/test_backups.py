"""Backups by hand, by the day and before a migration, and restoring one."""

import os
import shutil
import stat
import tempfile
from datetime import timedelta
from pathlib import Path

import pytest

from bot.storage.file_lock import check_sound
from bot.storage.schema import migrations
from tests.hosting.host import OLD_DATABASE, query

GAMES = "SELECT count(*) FROM games"
SNAPSHOTS = "SELECT * FROM snapshots"


def last_word(ended):
    assert ended.code == 0, ended
    return Path(ended.stdout.split()[-1])


async def test_a_backup_of_a_running_bot_restores_to_a_game_that_plays_on(discord, host, ada):
    elsewhere = ada.at(discord.add_channel())
    async with host.bot:
        card = await ada.run("start", name="The Last Winter").reply()
        backup = last_word(await host.poolaris("backup"))
        assert backup.parent == host.backups
        assert stat.S_IMODE(backup.stat().st_mode) == 0o600
        await elsewhere.run("start", name="Too Late").reply()
        assert "stop that one first" in (await host.poolaris("restore", backup)).complaint

    # The bot was killed, so its latest steps are still in the write-ahead log.
    replaced = last_word(await host.poolaris("restore", backup))
    assert query(replaced, GAMES) == [(2,)]
    async with host.bot:
        await discord.add_user("Bo", ada.channel).click(card, "Join")
        assert "The Last Winter" in (await ada.run("table").reply()).text
        assert query(host.database, "SELECT count(*) FROM accounts") == [(2,)]
        assert query(host.database, GAMES) == [(1,)]


@pytest.fixture
def other_file_system(tmp_path):
    places = (Path("/dev/shm"), Path(tempfile.gettempdir()))
    others = [p for p in places if p.is_dir() and p.stat().st_dev != tmp_path.stat().st_dev]
    if not others:
        pytest.skip("there is no second file system")
    with tempfile.TemporaryDirectory(dir=others[0]) as folder:
        yield Path(folder)


async def test_a_restore_with_the_backups_on_another_file_system(host, ada, other_file_system):
    host.backups.symlink_to(other_file_system)
    async with host.bot:
        backup = last_word(await host.poolaris("backup"))
        await ada.run("start").reply()
    replaced = last_word(await host.poolaris("restore", backup))
    assert query(host.database, GAMES) == [(0,)]
    assert replaced.resolve().parent == other_file_system

    last_word(await host.poolaris("restore", replaced))
    assert query(host.database, GAMES) == [(1,)]


async def test_nothing_is_restored_unless_the_database_can_be_kept(host):
    host.has_a_campaign()
    host.backups.touch()
    before, backup = host.database.read_bytes(), shutil.copy(OLD_DATABASE, host.folder)
    assert "so it is unchanged" in (await host.poolaris("restore", backup)).complaint
    assert host.database.read_bytes() == before
    assert not list(host.folder.glob("*.restoring"))


async def test_a_backup_goes_where_it_is_told_and_overwrites_nothing(host):
    host.has_a_campaign()
    backup = last_word(await host.poolaris("backup", host.shell))
    assert backup.parent == host.shell
    assert query(backup, SNAPSHOTS) == query(host.database, SNAPSHOTS) != []
    assert "already exists" in (await host.poolaris("backup", backup)).complaint


async def test_there_is_no_backup_of_nothing(host):
    assert "there is no such file" in (await host.poolaris("backup")).complaint
    assert not host.backups.exists()


async def test_a_bad_backup_is_not_restored(host):
    host.has_a_campaign()
    before, backup = host.database.read_bytes(), host.folder / "backup.db"
    for content, cause in [(b"", "it is empty"), (before[:20_000], "damaged")]:
        backup.write_bytes(content)
        assert cause in (await host.poolaris("restore", backup)).complaint
        assert host.database.read_bytes() == before


async def test_an_old_backup_replaces_a_damaged_database_and_is_migrated(host):
    host.database.write_bytes(b"damaged" * 1000)
    backup = shutil.copyfile(OLD_DATABASE, host.folder / "backup.db")
    replaced = last_word(await host.poolaris("restore", backup))
    assert replaced.read_bytes() == b"damaged" * 1000
    assert backup.read_bytes() == OLD_DATABASE.read_bytes()

    async with host.bot:
        (before_migration,) = host.backups.glob("before-format-*")
        assert check_sound(before_migration) == 1
        assert query(before_migration, SNAPSHOTS) == query(backup, SNAPSHOTS) != []
        assert check_sound(host.database) == len(migrations())


async def test_the_daily_backup_keeps_the_last_seven(evening):
    await evening.person("Ann").run("start")
    folder, now = evening.database.with_name("poolaris-backups"), evening.now()
    folder.mkdir()

    def taken(name, days_ago):
        then = now - timedelta(days=days_ago)
        backup = folder / f"{name}-{then:%Y-%m-%d}.db"
        backup.touch()
        os.utime(backup, (then.timestamp(),) * 2)
        return backup

    kept = {taken("manual", 400), taken("before-restore", 29)}
    kept |= {taken("daily", days_ago) for days_ago in range(1, 7)}
    taken("daily", 7)
    taken("before-format-2", 31)
    taken("before-restore", 31)

    for _ in range(3):
        await evening.wait(60)
    todays = folder / f"daily-{now:%Y-%m-%d}.db"
    assert set(folder.iterdir()) == kept | {todays}
    assert query(todays, GAMES) == [(1,)]

    await evening.wait(24 * 3600)
    for _ in range(60):
        await evening.wait(60)
    dailies = sorted(folder.glob("daily-*"))
    assert (len(dailies), dailies[-2]) == (7, todays)
