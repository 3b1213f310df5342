"""A backup is taken while tables play, and restored."""

import asyncio
import sys

import pytest

from tests.loopback import BotProcess
from tests.party import Party


async def poolaris(discord, bot, *arguments):
    command = BotProcess(discord, bot.directory, [sys.executable, "-m", "bot", *arguments])
    await command.start(wait=False)
    assert await command.exited() == 0, command.stderr


async def play_on(party):
    while True:
        await party.take_step()


async def play_from_a_clean_table(party):
    """Whatever the backup caught in mid-conflict is posted again, and withdrawn."""
    if party.ledger.table(party.game_id).game.conflicts:
        last_seen = party.channel.messages[-1].id
        party.roller.run("table")
        card = await party.said(lambda m: m.id > last_seen and "Cast" in m.labels)
        party.conflicts = int(card.text.partition("hold bridge ")[2].split()[0])
        await party.withdraw()
        await party.until(lambda: not card.labels)
    party.conflicts, party.step = 1_000_000, "declare"
    await party.finish_conflict()


@pytest.mark.usefixtures("crowded")
async def test_a_backup_under_load_restores_to_games_that_play_on(discord, bot, tmp_path):
    backup, parties = tmp_path / "backup.db", await Party.many(5, discord, bot)
    ledger = parties[0].ledger
    await asyncio.gather(*map(Party.finish_conflict, parties))
    before = {party: ledger.entries(party.game_id) for party in parties}

    async with asyncio.TaskGroup() as tables:
        playing = [tables.create_task(play_on(party)) for party in parties]
        await poolaris(discord, bot, "backup", str(backup))
        for table in playing:
            table.cancel()
    await bot.kill()
    after = {party: ledger.entries(party.game_id) for party in parties}
    await poolaris(discord, bot, "restore", str(backup))
    await bot.start()

    ledger.check_intact()
    for party in parties:
        restored = ledger.entries(party.game_id)
        assert len(restored) >= len(before[party])
        assert restored == after[party][: len(restored)]
        assert restored[-1].step == ledger.table(party.game_id).game.step
        await play_from_a_clean_table(party)
        ledger.check_pools(party.game_id)
