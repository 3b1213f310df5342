"""Discord refuses or ignores the bot's calls at each step of a conflict.

Each case has its own table, and a fault that strikes only there, so that all can wait at once.
"""

import asyncio
import time
from itertools import product

import pytest

from tests.ledger import PATIENCE
from tests.party import STEPS, Party

pytestmark = pytest.mark.usefixtures("crowded")

NOTHING = "nothing"
FAILURES = (403, 404, 429, 500, NOTHING)


def break_calls(discord, path, failure, times=None):
    if failure == NOTHING:
        return discord.faults.hang("*", path, times=times)
    return discord.faults.fail("*", path, failure, times=times)


async def first_call_fails(discord, party, interaction, failure):
    """The table sees the step, and the player is answered unless the time for that has run out."""
    break_calls(discord, interaction.token, failure, times=1)
    await party.see_step()
    if failure != NOTHING:
        await interaction.answered(PATIENCE)


async def every_reply_fails(discord, party, interaction, failure):
    """The table sees the step through the channel."""
    break_calls(discord, interaction.token, failure)
    await party.see_step()
    assert interaction.answer is None


async def every_call_fails(discord, party, interaction, failure):
    """The step stands, and is shown when Discord is back."""
    for move in party.moves:  # A card can be edited through the token that posted it.
        break_calls(discord, move.interaction.token, failure)
    outage = break_calls(discord, f"/channels/{party.channel.id}/", failure)
    await outage.reached(timeout=PATIENCE)
    assert not party.sees_step()
    outage.lift()
    await party.look_for_step()


def ends_in_a_timeout(trouble, failure):
    """discord.py tries a 500 again after one second, and then for half a minute."""
    return failure == NOTHING or (failure == 500 and trouble is not first_call_fails)


@pytest.mark.parametrize(
    "times_out",
    [
        pytest.param(False, marks=pytest.mark.timing(requests_a_second=500)),
        pytest.param(True, marks=pytest.mark.timing(requests_a_second=500, timeout=3)),
    ],
)
async def test_play_goes_on_whatever_fails_at_whichever_step(discord, bot, times_out):
    async def play(trouble, step, failure):
        try:
            party = await Party.seated(discord, bot)
            await party.play_until(step)
            send = await party.prepare()
            await trouble(discord, party, send(), failure)
            await party.finish_conflict()
            party.check_journal()
        except Exception as error:
            error.add_note(f"{trouble.__name__} with {failure} at {step}")
            raise

    troubles = (first_call_fails, every_reply_fails, every_call_fails)
    async with asyncio.TaskGroup() as cases:
        for trouble, step, failure in product(troubles, STEPS, FAILURES):
            if ends_in_a_timeout(trouble, failure) == times_out:
                cases.create_task(play(trouble, step, failure))
    assert '"level": "error"' not in bot.stderr


@pytest.mark.timing(defer_after=0)
async def test_a_deferral_that_fails_is_no_error(discord, bot):
    ann = discord.add_user("Ann", discord.add_channel())
    break_calls(discord, ann.run("start").token, 403)
    await ann.channel.wait_for(lambda message: "Join" in message.labels)
    await bot.terminate()
    assert '"level": "error"' not in bot.stderr


async def test_a_player_is_told_of_a_result_that_has_to_wait(discord, party):
    await party.play_until("cast")
    cast = (await party.prepare())()
    discord.faults.fail("POST", f"/webhooks/.*{cast.token}", 403)
    outage = discord.faults.fail("POST", f"/channels/{party.channel.id}/", 503, times=None)

    assert (await party.said("That step is saved")).ephemeral
    assert party.result is None
    outage.lift()
    await party.look_for_step()
    party.check_journal()


async def test_a_card_that_is_deleted_as_it_is_pressed_comes_back(discord, party):
    await party.play_until("vote")
    deleted = party.card
    vote = (await party.prepare())()
    discord.delete_message(deleted)

    await party.until(lambda: party.card)
    assert party.card_is_true()
    assert vote.answer


async def test_a_deleted_card_comes_back_though_a_tick_is_editing_it(discord, party):
    await party.play_until("vote")
    await party.posts_recorded()
    deleted = party.card
    ticks_edit = discord.faults.delay("PATCH", f"/{deleted.id}")
    vote = (await party.prepare())()
    discord.faults.fail("POST", f"{vote.token}/callback", 404, code=10008)
    acknowledgement = discord.faults.delay("POST", f"{vote.token}/callback")
    discord.delete_message(deleted)
    await ticks_edit.reached(timeout=PATIENCE)
    acknowledgement.lift()
    await party.said("That step is saved")
    ticks_edit.lift()

    await party.until(lambda: party.card)
    assert party.card_is_true()


async def test_a_long_global_rate_limit_is_waited_out_and_then_made_up_for(discord, bot, party):
    await party.play_until("vote")
    card, (voter,) = party.card, party.voters
    await party.settled()
    # Now only the channel reaches the card, and no early tick takes its edit from the vote.
    await bot.restart(timeout=2, ready_after=3)
    limit = discord.faults.fail("PATCH", f"/{card.id}", 429, retry_after=3, is_global=True)
    later = discord.faults.delay("*", "^/channels/", times=None)
    began = time.monotonic()
    voter.run("vote", choice="lend")
    await limit.reached(timeout=PATIENCE)

    await party.until(lambda: party.card is not card and party.sees_step())

    await later.reached()
    assert time.monotonic() - began >= 3  # A lower bound, which no slow machine can break.
    later.lift()
    await party.until(lambda: not card.labels)
    assert party.card_is_true()
