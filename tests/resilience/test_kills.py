"""The process is killed with SIGKILL, and started again. `scripts/soak` does it 200 times."""

import asyncio
import os
import random
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.loopback import Answer
from tests.party import Party, is_result

KILLS = int(os.environ.get("SOAK_KILLS", "4"))
SEED = int(os.environ.get("SOAK_SEED", "1"))
TABLES = 20


@pytest.fixture
def tmp_path():
    """On the disk, where a commit lasts long enough for a kill to fall inside it."""
    with TemporaryDirectory() as folder:
        yield Path(folder)


async def test_a_conflict_is_finished_on_the_old_card(discord, bot):
    party = await Party.seated(discord, bot, size=3)
    await party.take_step()
    await party.take_step()
    card = party.card
    await party.posts_recorded()

    await bot.kill()
    await bot.start()

    await party.take_step()
    assert "🎲 Bo and Cy lend" in card.text
    await party.finish_conflict()
    assert card.labels == []
    assert sum("’s conflict" in message.text for message in party.channel.messages) == 1
    (rolled,) = party.ledger.events(party.game_id, "rolled")
    assert len(rolled.roll.faces) == 3
    party.ledger.check_pools(party.game_id)


@pytest.mark.usefixtures("crowded")
async def test_no_step_is_lost_or_doubled_by_kills_under_load(discord, bot):
    chance, figures, began = random.Random(SEED), Counter(), time.monotonic()
    parties = await Party.many(TABLES, discord, bot)
    ledger = parties[0].ledger

    for _ in range(KILLS):
        await play_until_killed(parties, bot, chance)
        discord.session_start_limit["remaining"] = 1000  # Or the bot would pace its logins.
        await bot.start()

        ledger.check_intact()
        played = ledger.played()
        for party in parties:
            assert {step.id for step in acknowledged(party)} <= played
            if party.pending:
                figures["committed" if party.pending.id in played else "uncommitted"] += 1
            for move in party.moves[-2:]:
                move.interaction.redeliver()
                figures["redelivered"] += 1

    await asyncio.gather(*map(finish, parties))
    for party in parties:
        party.check_journal()
        figures.update(times_shown(party))
    assert figures["never shown"] == 0
    ledger.check_intact()
    assert '"level": "error"' not in bot.stderr
    print(
        f"\n{KILLS} kills, {TABLES} tables, seed {SEED}, {time.monotonic() - began:.0f} s\n"
        f"{sum(len(party.moves) for party in parties)} steps "
        f"in {sum(party.conflicts for party in parties)} conflicts: none lost, none doubled\n"
        f"in flight at a kill: {figures['committed']} steps committed but not yet shown, "
        f"{figures['uncommitted']} not yet committed\n"
        f"{figures['results']} results: {figures['never shown']} never shown, "
        f"{figures['shown twice']} shown more than once\n"
        f"{figures['redelivered']} interactions delivered again\n"
        "integrity_check: ok after every kill"
    )


async def play_until_killed(parties, bot, chance):
    """The moment is counted in steps, so that it falls under load on a machine of any speed."""
    steps_left, enough = chance.randint(1, 5 * TABLES), asyncio.Event()

    async def play(party):
        nonlocal steps_left
        if party.pending:
            await party.look_for_step()
        while True:
            await party.take_step()
            steps_left -= 1
            if steps_left <= 0:
                enough.set()

    async with asyncio.TaskGroup() as tables:
        playing = [tables.create_task(play(party)) for party in parties]
        await enough.wait()
        await asyncio.sleep(chance.uniform(0, 0.02))
        await bot.kill()
        for table in playing:
            table.cancel()


def acknowledged(party):
    steps = (move.interaction for move in party.moves)
    shown = (Answer.MESSAGE, Answer.EDIT)
    return [step for step in steps if step is not party.pending or step.answer in shown]


def times_shown(party):
    """Each conflict has a want of its own, which its result repeats."""
    shown = [m.text for m in party.channel.messages if is_result(m.text) and not m.ephemeral]
    for rolled in party.ledger.events(party.game_id, "rolled"):
        yield "results"
        if (count := sum(rolled.roll.want.text in text for text in shown)) != 1:
            yield "shown twice" if count else "never shown"


async def finish(party):
    if party.pending:
        await party.look_for_step()
    await party.finish_conflict()
