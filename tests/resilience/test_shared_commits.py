"""Writes that share a commit do not share their failures."""

import asyncio

import pytest

from bot.storage.database import Database
from bot.storage.files import StorageError, reading


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "poolaris.db")
    await database.open()
    yield database
    await database.close()


def save(db, game, size=1):
    db.execute("INSERT INTO snapshots VALUES (?, 1, ?)", (game, "x" * size))


def break_a_constraint(db):
    save(db, 2)
    save(db, 2)


def raise_an_error(db):
    save(db, 2)
    raise ZeroDivisionError


def outgrow_the_disk(db):
    """SQLite answers this by rolling back the whole transaction, savepoints and all."""
    db.execute("PRAGMA max_page_count = 100")
    save(db, 2, size=1_000_000)


@pytest.mark.parametrize(
    ("failing", "error"),
    [
        (break_a_constraint, StorageError),
        (raise_an_error, ZeroDivisionError),
        (outgrow_the_disk, StorageError),
    ],
)
async def test_one_failed_write_is_its_own(database, failing, error):
    works = (lambda db: save(db, 1), failing, lambda db: save(db, 3))
    before, failed, after = await asyncio.gather(
        *map(database.write, works), return_exceptions=True
    )
    assert (before, after) == (None, None)
    assert isinstance(failed, error)
    assert await database.read("SELECT game FROM snapshots ORDER BY game") == [(1,), (3,)]


async def test_a_writer_who_gives_up_costs_the_others_nothing(database):
    impatient = asyncio.create_task(database.write(lambda db: save(db, 1)))
    patient = asyncio.create_task(database.write(lambda db: save(db, 2)))
    await asyncio.sleep(0)
    impatient.cancel()
    await patient
    assert await database.read("SELECT 1 FROM snapshots WHERE game = 2")


async def test_closing_finishes_the_writes_in_hand_and_refuses_later_ones(database):
    in_hand = asyncio.create_task(database.write(lambda db: save(db, 1)))
    await asyncio.sleep(0)
    await database.close()
    await in_hand
    with pytest.raises(StorageError):
        await database.write(lambda db: save(db, 2))
    with reading(database.path) as db:
        assert db.execute("SELECT game FROM snapshots").fetchall() == [(1,)]
