"""The database fails at each step of a conflict."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager

import psutil
import pytest

from tests.ledger import PATIENCE
from tests.loopback import Answer
from tests.party import STEPS, Party

pytestmark = pytest.mark.usefixtures("crowded")


@contextmanager
def full_disk(bot):
    if not hasattr(psutil, "RLIMIT_FSIZE"):
        pytest.skip("this system cannot limit the files of another process")
    process = psutil.Process(bot.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, usual)


@contextmanager
def write_lock(bot):
    with closing(sqlite3.connect(bot.database, isolation_level=None, timeout=PATIENCE)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


async def at_every_step(discord, bot):
    """A party for each step, and the functions that send those steps."""
    parties = await Party.many(len(STEPS), discord, bot)
    await asyncio.gather(*map(Party.play_until, parties, STEPS))
    return parties, await asyncio.gather(*map(Party.prepare, parties))


async def check_told(party, cause):
    told = await party.said(cause)
    assert told.ephemeral
    assert told.user == party.pending.user
    if typed := {"declare": party.want, "narrate": party.tale}.get(party.step):
        handed_back = await party.said("What you typed")
        assert handed_back.ephemeral
        assert typed in handed_back.text
    assert not party.sees_step()


async def check_play_goes_on(party):
    party.take_back_step()
    party.check_journal()
    await party.finish_conflict()
    party.check_journal()


async def test_a_full_disk(discord, bot):
    parties, sends = await at_every_step(discord, bot)
    with full_disk(bot):
        for send in sends:
            send()
        await asyncio.gather(*(check_told(party, "the disk is full") for party in parties))
    await asyncio.gather(*map(check_play_goes_on, parties))
    parties[0].ledger.check_intact()


async def test_a_locked_database(discord, bot):
    parties, sends = await at_every_step(discord, bot)
    async with bot.deferring():
        with write_lock(bot):
            sent = [send() for send in sends]
            await asyncio.gather(*(check_told(party, "locked the database") for party in parties))
    assert {each.answer for each in sent} == {Answer.DEFERRED_MESSAGE, Answer.DEFERRED_EDIT}
    await asyncio.gather(*map(check_play_goes_on, parties))


async def test_a_brief_lock_only_delays_the_step(discord, bot):
    parties, sends = await at_every_step(discord, bot)
    async with bot.deferring():
        with write_lock(bot):
            await asyncio.gather(*(send().answered(PATIENCE) for send in sends))
        await asyncio.gather(*map(Party.see_step, parties))
    for party in parties:
        await party.finish_conflict()
        party.check_journal()
        assert not any(message.loading for message in party.channel.messages)


async def test_a_refused_form_is_handed_back_when_it_cannot_be_kept(bot, party):
    form = await party.roller.run("declare").answered(PATIENCE)
    await party.take_step()
    with full_disk(bot):
        party.roller.submit(form, {"want": "a second bridge"})
        handed_back = await party.said("What you typed")
    assert "a second bridge" in handed_back.text
    assert "Back to the form" not in (await party.said("already have a conflict")).labels
