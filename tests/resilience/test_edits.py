"""Edits under a slow Discord, a crash and a crowd."""

import asyncio
import time

import pytest

from tests.ledger import PATIENCE, eventually
from tests.party import Party
from tests.truth import check_true


async def table_card(party):
    card = await party.roller.run("table").reply()
    await party.said(lambda message: message.id > card.id and "Ready" in message.labels)
    return card


async def test_edits_that_wait_behind_a_slow_one_merge_into_one(discord, bot, party):
    card = await table_card(party)
    await party.roller.run("game settings", seats=4)
    slow = discord.faults.delay("PATCH", f"/messages/{card.id}")
    party.roller.run("game settings", name="Night 0")
    await slow.reached(timeout=PATIENCE)
    writes = card.writes
    for night in range(1, 6):
        await party.roller.run("game settings", name=f"Night {night}").reply()
    slow.lift()

    await party.until(lambda: "Night 5" in card.text)
    await bot.terminate()
    assert card.writes == writes + 2


async def test_an_edit_that_lands_late_is_put_right(discord, bot, party):
    card = await table_card(party)
    await bot.restart(timeout=1.5)
    party.roller.run("game settings", name="First")
    await party.until(lambda: "First" in card.text)
    await party.settled()
    late = discord.faults.delay("PATCH", f"/messages/{card.id}")
    party.roller.run("game settings", name="Second")
    await late.reached(timeout=PATIENCE)
    party.roller.run("game settings", name="Third")
    await party.until(lambda: "Third" in card.text)

    late.lift()

    await party.until(lambda: "Second" in card.text)
    await party.until(lambda: "Third" in card.text)


async def test_a_crash_between_a_step_and_its_edits_is_made_up_for(discord, bot, party):
    await table_card(party)
    await party.play_until("vote")
    await party.said("waits for votes")
    outage = discord.faults.hang("PATCH", "/messages/", times=None)
    await party.voters[0].run("vote", choice="lend")
    await outage.reached(timeout=PATIENCE)
    await party.posts_recorded()
    await bot.kill()
    discord.faults.lift()

    await bot.start()

    await party.until(lambda: party.sees_step() and "can cast Sir Ann’s" in party.channel.text)
    await party.settled()
    await bot.terminate()
    public = [message.components for message in party.channel.messages if not message.ephemeral]
    check_true(party.ledger.table(party.game_id), public)


@pytest.mark.usefixtures("crowded")
@pytest.mark.timing(ready_after=3600)  # No chores before the crash, not even those of start-up.
async def test_after_a_crash_old_cards_hold_up_no_card_in_play(discord, bot):
    parties, old_cards = await Party.many(3, discord, bot), 30

    async def pile_up_cards(party):
        for _ in range(old_cards // 2):  # Each leaves three, until a tick sees them closed.
            await party.finish_conflict()
        await party.play_until("vote")
        await party.posts_recorded()

    await asyncio.gather(*map(pile_up_cards, parties))
    discord.faults.hang("PATCH", "/messages/", times=None)
    for party in parties:
        await party.ledger.until_played(party.voters[0].run("vote", choice="lend"))
    await bot.kill()
    discord.faults.lift()
    discord.requests.clear()

    await bot.restart()

    await asyncio.gather(*(party.settled() for party in parties))
    assert all(party.sees_step() for party in parties)
    edited = [path for method, path in discord.requests if method == "PATCH"]
    last_in_play = max(
        edited.index(f"/channels/{p.channel.id}/messages/{p.card.id}") for p in parties
    )
    for party in parties:
        own = f"/channels/{party.channel.id}/"
        assert sum(path.startswith(own) for path in edited[:last_in_play]) < old_cards
        assert sum(path.startswith(own) for path in edited) > old_cards


@pytest.mark.usefixtures("crowded")
async def test_the_bot_stays_under_the_global_limit(discord, bot):
    hosts = [discord.add_user("Ann", discord.add_channel()) for _ in range(100)]
    await asyncio.gather(*(host.run("start").reply(PATIENCE) for host in hosts))
    began = time.monotonic()
    for host in hosts:
        host.run("pause")
    await asyncio.gather(*(host.channel.wait_for("✋", PATIENCE) for host in hosts))
    # Only a lower bound, which no slow machine can break: at 50 a second, 100 span two seconds.
    assert time.monotonic() - began > 2


@pytest.mark.parametrize("code", [50035, 240000])
async def test_a_card_whose_portrait_is_refused_goes_without_and_its_owner_is_told(
    discord, party, code
):
    ann, bo = party.players
    discord.refused_images["https://example.org/vega.png"] = code
    form = await ann.run("character edit")
    ann.submit(form, {"name": "Vega", "portrait": "https://example.org/vega.png"})

    await party.said(lambda message: "## Vega" in message.text and "Ready" in message.labels)
    ann.run("sheet")  # If a tick made the edit, she is told at her next press.

    told = await party.said("would not take your character’s portrait")
    assert (told.ephemeral, told.user) == (True, ann)
    assert "## Vega" in (await bo.run("sheet", player=ann).reply()).text


async def test_a_mention_of_someone_who_does_not_play_is_named_from_the_interaction(discord, party):
    di = discord.add_user("Di", party.channel)
    card = await party.roller.run("declare", want=f"shield <@{di.id}>").reply()
    assert "shield Di" in card.text


@pytest.mark.parametrize("button", ["New scene", "More"])
async def test_a_copy_that_a_crash_left_unrecorded_closes_when_pressed(discord, bot, party, button):
    answer = discord.faults.delay("POST", "/callback")
    party.roller.run("session scene", title="The ford")
    await answer.reached(timeout=PATIENCE)
    await bot.kill()
    answer.lift()
    unrecorded = await party.said("The ford")
    await bot.start()
    recorded = await party.said(lambda m: m.id > unrecorded.id and "The ford" in m.text)
    await party.roller.run("session scene", title="The tower").reply()
    await party.settled()

    await party.roller.click(unrecorded, button)

    await party.until(lambda: "This card has moved" in unrecorded.text)
    assert not unrecorded.labels
    assert str(recorded.id) in unrecorded.text
    assert recorded.text == "-# 🎬 The ford"


async def test_a_look_at_a_card_that_is_history_edits_nothing(bot, party):
    await party.finish_conflict()
    question = await party.roller.run("session end").reply()
    party.roller.click(question, "End session")
    ending = await party.said(lambda message: "Chronicle" in message.labels)
    await party.settled()
    await eventually(lambda: ending.id not in party.ledger.followed_messages(party.game_id))
    writes = ending.writes

    await party.roller.click(ending, "Chronicle").reply(PATIENCE)

    await bot.terminate()
    assert ending.writes == writes
