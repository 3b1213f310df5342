"""The gateway delivers an interaction twice."""

from tests.ledger import PATIENCE
from tests.party import STEPS


async def test_it_acts_once_and_is_answered_once(bot, party):
    for _ in STEPS:
        (await party.prepare())().redeliver()
        await party.see_step()
    await bot.terminate()

    party.check_journal()
    assert not any(move.interaction.repeated_answers for move in party.moves)


async def test_after_a_restart_it_says_nothing_more(bot, party):
    await party.finish_conflict()
    await party.play_until("cast")
    await party.settled()
    await bot.terminate()
    messages = party.channel.messages
    await bot.start()

    for move in party.moves:
        move.interaction.redeliver()
    await party.until(lambda: all(move.interaction.repeated_answers for move in party.moves))
    await bot.terminate()

    party.check_journal()
    assert party.channel.messages == messages
    assert party.card_is_true()


async def test_a_step_that_a_crash_left_unanswered_is_answered_and_shown(discord, bot, party):
    await party.play_until("vote")
    await party.posts_recorded()
    vote = (await party.prepare())()
    await discord.faults.hang("POST", vote.token).reached(timeout=PATIENCE)
    await bot.kill()
    await bot.start()

    vote.redeliver()

    assert (await party.said("already been done")).ephemeral
    assert party.card_is_true()
    party.check_journal()
