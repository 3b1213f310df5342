"""Reminders and chores, while Discord or the host's clock is out of order."""

import re
from datetime import timedelta

import pytest

from tests.truth import check_channel

HOUR = 3600


def reminders(evening, channel=None):
    """The pings that answer no interaction."""
    posts = (m for m in evening.messages(channel) if not m.stored.interaction_metadata)
    return [post.pinged for post in posts if post.pinged]


def owed(evening):
    return [address.partition("-")[0] for (address,) in evening.query("SELECT address FROM outbox")]


@pytest.fixture
async def by_post(table):
    await table[0].run("game settings", wait="24 hours")
    return table


@pytest.mark.parametrize("restart", [False, True])
async def test_a_reminder_waits_out_a_503_and_is_sent_once(evening, by_post, restart):
    ann, bo, _ = by_post
    await ann.run("declare", want="cross")
    evening.fail("POST", "/channels/*", status=503)
    evening.fail("POST", "/webhooks/*", status=503)
    await evening.wait(13 * HOUR)
    await bo.run("vote", choice="lend")
    if restart:
        await evening.restart()
    await evening.wait(HOUR)
    assert reminders(evening) == []

    evening.recover()
    await evening.wait(60)
    await evening.restart()
    await evening.wait(HOUR)

    assert reminders(evening) == [{"Cy"}]
    assert evening.query("SELECT * FROM outbox") == []


async def test_after_a_week_only_play_brings_more_tries_in_any_of_its_places(evening, by_post):
    ann, _, _ = by_post
    thread = await evening.thread("The ford")
    await ann.at(thread).run("declare", want="cross")
    evening.fail("POST", "/channels/*", status=503)
    await evening.wait(25 * HOUR)
    for _ in range(2):  # The stalled roll's own reminder starts the week again.
        await evening.wait(8 * 24 * HOUR)
    evening.recover()
    await evening.wait(HOUR)
    assert reminders(evening, thread) == []

    await ann.run("sheet")
    await evening.wait(60)

    assert reminders(evening, thread) == [{"Ann"}]


async def test_a_deleted_conflict_that_cannot_be_posted_again_is_owed(evening, table):
    ann, bo, _ = table
    await ann.run("declare", want="cross")
    evening.fail("PATCH", status=404, code=10008)
    evening.fail("POST", "/webhooks/*", status=503)
    evening.fail("POST", "/channels/*", status=503)
    await bo.run("vote", choice="lend")
    assert owed(evening) == ["conflict"]

    evening.recover()
    await evening.wait(30)

    assert "Bo lends" in evening.messages()[-1].text
    assert owed(evening) == []


async def test_a_reminder_that_has_become_moot_is_not_sent(evening, by_post):
    ann, bo, cy = by_post
    await ann.run("declare", want="cross")
    evening.fail("POST", "/channels/*", status=503)
    await evening.wait(13 * HOUR)
    assert owed(evening) == ["votecall"]
    for voter in (bo, cy):
        await voter.run("vote", choice="lend")
    evening.recover()
    await evening.wait(60)
    assert reminders(evening) == []
    assert evening.query("SELECT * FROM outbox") == []


async def archive(evening, thread):
    evening.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
    await evening.env.settle()
    assert evening.env.bot.get_channel(thread.id) is None


@pytest.mark.parametrize("is_its_home", [False, True])
async def test_a_reminder_finds_an_archived_thread(evening, is_its_home):
    thread = await evening.thread("the tower")
    ann, bo = (evening.person(name, channel=thread) for name in ("Ann", "Bo"))
    await ann.at(thread if is_its_home else evening.channel).run("start", pace="by-post")
    await bo.run("join")
    await ann.create("Vega")
    await ann.run("declare", want="climb")
    await archive(evening, thread)
    await evening.wait(13 * HOUR)
    assert reminders(evening, thread) == [{"Bo"}]


async def test_a_reminder_whose_thread_is_gone_goes_to_the_games_channel(evening, by_post):
    thread = await evening.thread("the tower")
    await by_post[0].at(thread).run("declare", want="climb")
    evening.env.backend.delete_channel(thread.id)
    await evening.wait(13 * HOUR)
    assert reminders(evening) == [{"Bo", "Cy"}]


async def test_a_reminder_whose_channel_is_gone_is_logged(evening, by_post, caplog):
    await by_post[0].run("declare", want="climb")
    evening.env.backend.delete_channel(evening.channel.id)
    await evening.wait(13 * HOUR)
    assert "gave up on a message" in caplog.messages
    assert owed(evening) == []


async def test_where_the_bot_may_not_post_it_asks_nothing_and_no_reminder_comes_late(evening):
    muted = await evening.muted_channel()
    ann, bo = evening.person("Ann", channel=muted), evening.person("Bo", channel=muted)
    warning = (await ann.run("start", pace="by-post")).messages[-1]
    assert "may not send messages here" in warning.text
    await bo.run("join")
    await ann.create("Vega")
    await ann.run("declare", want="cross")
    for hours in (13, 12, 25):
        await evening.wait(hours * HOUR)
        assert owed(evening) == []

    assert not (await bo.run("help")).public
    assert not evening.requests()


async def test_a_cast_during_a_minute_of_503_is_posted_and_its_narrator_told(evening, by_post):
    ann, bo, cy = by_post
    card = (await ann.run("declare", want="cross")).card
    for voter in (bo, cy):
        await voter.press("Accept", card)
    shown = len(evening.messages())
    evening.fail("*", "*", status=503)
    assert (await ann.press("Cast", card)).changed_a_game
    await evening.wait(60)
    assert len(evening.messages()) == shown

    evening.recover()
    await evening.wait(60)

    result, ping = evening.messages()[shown:]
    assert ("Narrate" in result.buttons, ping.pinged) == (True, {"Bo"})
    await check_channel(evening)


async def owe_scenes(evening, player, count):
    evening.fail("*", "*", status=503)
    for number in range(count):
        await player.run("session scene", title=f"Vigil {number}.")
    evening.recover()


def scenes(messages):
    return [int(n) for message in messages for n in re.findall(r"Vigil (\d+)\.", message.text)]


async def test_a_game_is_owed_only_its_latest_hundred_messages(evening, table):
    await owe_scenes(evening, table[0], 103)
    await evening.wait(60)
    assert scenes(evening.messages()) == list(range(3, 103))


async def test_what_is_owed_follows_a_game_that_moves(evening, table):
    hidden = await evening.hidden_channel("hidden", *table)
    await owe_scenes(evening, table[0], 2)
    await table[0].run("game move", channel=hidden)
    await evening.wait(60)
    table_card, *owed_earlier = evening.messages(hidden)
    assert "New conflict" in table_card.buttons
    assert (scenes(evening.messages()), sorted(scenes(owed_earlier))) == ([], [0, 1])


async def test_where_it_can_only_reply_what_is_owed_comes_a_few_at_a_time(evening):
    ann = evening.person("Ann", channel=await evening.commands_only_channel())
    await ann.run("start")
    await owe_scenes(evening, ann, 12)
    await evening.wait(60)

    assert not (await ann.run("pause")).public  # A follow-up would show who asked.
    answers = [scenes((await ann.run("help")).public) for _ in range(4)]

    assert answers == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11], []]
    assert not evening.requests()


async def test_where_it_can_only_reply_a_threads_card_comes_in_the_games_channel(evening):
    channel = await evening.commands_only_channel()
    ann = evening.person("Ann", channel=channel)
    await ann.run("start")
    await owe_scenes(evening, ann.at(await evening.thread("The ford", parent=channel)), 1)

    assert scenes((await ann.run("help")).public) == [0]


async def test_the_chores_go_on_when_the_clock_steps_back(evening, table):
    ann, _, _ = table
    await evening.wait(60)
    evening.env.backend.clock._epoch -= timedelta(hours=1)  # noqa: SLF001
    await ann.run("game settings", wait="30s")
    card = (await ann.run("declare", want="cross")).card
    await evening.wait(60)
    assert "Ann can cast" in card.text
