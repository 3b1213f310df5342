"""A press that meets the VACUUM of an erasure, in the real process."""

import sqlite3
from contextlib import closing

import psutil

from bench.member import forget, outcome
from tests.ledger import PATIENCE, eventually
from tests.loopback import Answer


async def test_a_press_during_a_vacuum_is_acknowledged_and_then_played(discord, bot, party):
    mal = discord.add_user("Mal", discord.add_channel())
    await party.play_until("vote")
    vote = await party.prepare()
    await bot.restart(defer_after=0.1)
    with closing(sqlite3.connect(bot.database, isolation_level=None, timeout=PATIENCE)) as db:

        def one(query):
            return db.execute(query).fetchone()[0]

        db.execute("CREATE TABLE ballast AS SELECT zeroblob(2000000)")
        rewrites = one("PRAGMA schema_version")
        await outcome(mal.run("start"))
        assert "within a day" in (await forget(mal)).text
        db.executescript("BEGIN IMMEDIATE; UPDATE erasures SET owed_since = 0")

        (process := psutil.Process(bot.pid)).suspend()  # Or a tick could slip in after the commit.
        db.execute("COMMIT")
        db.execute("BEGIN IMMEDIATE")  # This draws the VACUUM out, as a large file would.
        process.resume()
        await eventually(lambda: "VACUUM" in bot.stderr)
        press = await vote().answered(PATIENCE)
        assert press.answer is Answer.DEFERRED_EDIT
        assert not party.sees_step()
        db.execute("ROLLBACK")

        await party.see_step()
        assert one("PRAGMA schema_version") == rewrites + 1
        await eventually(lambda: not one("SELECT count(*) FROM erasures"))
    await bot.restart()
    await party.finish_conflict()
    party.check_journal()
    party.ledger.check_intact()
