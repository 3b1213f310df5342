"""What one member can make the bot do to the others, and to its standing with Discord."""

import pytest

from tests.evening import verb

TEN_MINUTES = 600


def strangers(count, start=0):
    return " ".join(f"<@{10**17 + number}>" for number in range(start, start + count))


def look_ups(evening):
    return len(evening.requests(to="/guilds/"))


async def test_a_refused_text_costs_no_look_up(evening, table):
    mal = evening.person("Mal")
    for number in range(25):
        assert "seat" in (await mal.run("session note", text=strangers(5, 5 * number))).refusal
    assert "at most" in (await table[0].run("session scene", title=strangers(40))).refusal
    assert look_ups(evening) == 0


async def test_a_member_has_a_hundred_look_ups_in_ten_minutes(evening, table):
    ann, bo, _ = table
    di = evening.person("Di")
    for number in range(20):
        assert (await ann.run("session note", text=strangers(5, 5 * number))).changed_a_game
        await evening.wait(1)
    text = f"<@{di.id}> rides in"
    assert "at most 100 people" in (await ann.run("session scene", title=text)).refusal
    assert look_ups(evening) == 100

    assert "Bo rides in" in (await ann.run("session scene", title=f"<@{bo.id}> rides in")).text
    assert "Di rides in" in (await bo.run("session scene", title=text)).text
    await evening.wait(TEN_MINUTES)
    assert "Di rides in" in (await ann.run("session scene", title=f"{text} again")).text


async def test_only_a_members_latest_ten_refused_texts_are_kept(evening):
    ann, mal = evening.person("Ann"), evening.person("Mal")
    await ann.run("narrate", text="Ann’s own")
    refusals = [(await mal.run("narrate", text=f"{n} " + "🐉" * 5000)).card for n in range(13)]

    kept = evening.query("SELECT account, count(*) FROM saved_forms GROUP BY account")
    assert dict(kept) == {ann.id: 1, mal.id: 10}
    gone, oldest = [await mal.press(verb("reopen"), refusal) for refusal in refusals[2:4]]
    assert "your latest 10 texts" in gone.refusal
    assert oldest.form["text"]["value"].startswith("3 🐉")


async def call_on(ann, bo):
    called = await ann.run("declare", player=bo, want="cross")
    assert "calls on" in called.public[0].text
    return called


async def nudge(ann, bo):
    card = (await ann.run("declare", want="cross")).public[0]
    nudged = await ann.press_behind("Nudge", card)
    await ann.press_behind("Withdraw", card)
    return nudged


async def call_the_roll(ann, bo):
    called = await ann.run("session start")
    assert "who is here?" in called.public[0].text
    return called


@pytest.mark.parametrize("means", [call_on, nudge, call_the_roll])
async def test_one_member_pings_another_three_times_in_ten_minutes(evening, table, means):
    ann, bo, cy = table
    await ann.run("game settings", pings="always")
    answers = [await means(ann, bo) for _ in range(5)]
    assert all(answer.changed_a_game for answer in answers)
    assert evening.times_pinged(bo) == 3
    assert "I have not pinged Bo" in answers[-1].text

    assert "Bo" in (await means(cy, bo)).pinged
    await evening.wait(TEN_MINUTES)
    assert "Bo" in (await means(ann, bo)).pinged


async def test_the_three_are_shared_by_every_means_and_game(evening, table):
    ann, bo, _ = table
    await ann.run("game settings", pings="always")
    for means in (call_on, call_the_roll, call_on):
        assert "Bo" in (await means(ann, bo)).pinged
    assert (await call_the_roll(ann, bo)).pinged == {"Cy"}

    ann, bo = ann.at(other := await evening.new_channel("other")), bo.at(other)
    await ann.run("start", pace="by-post")
    await bo.create("Lyra")
    assert (await call_on(ann, bo)).pinged == set()


@pytest.mark.parametrize(("means", "pings"), [(call_on, 0), (nudge, 3), (call_the_roll, 0)])
async def test_under_pings_never_only_a_nudge_pings(evening, table, means, pings):
    ann, bo, _ = table
    await ann.run("game settings", pings="never")
    await evening.wait(2 * TEN_MINUTES)
    for _ in range(5):
        assert (await means(ann, bo)).changed_a_game
    assert evening.times_pinged(bo) == pings


async def test_a_narrator_is_pinged_whatever_that_limit(evening, table):
    ann, bo, cy = table
    await ann.run("game settings", wait="24 hours")
    for _ in range(3):
        await call_on(ann, bo)
    card = (await ann.run("declare", want="cross")).public[0]
    for voter in (bo, cy):
        await voter.press("Accept", card)
    assert evening.times_pinged(bo) == 3
    assert (await ann.press("Cast", card)).pinged == {"Bo"}


async def test_a_pause_is_posted_once_a_minute_and_each_caller_is_told(evening, table):
    def posts():
        return sum("✋" in message.text for message in evening.messages())

    answers = [await table[number % 3].run("pause") for number in range(50)]
    assert posts() == 1
    assert len({answer.messages[-1].text for answer in answers}) == 1
    assert "has been asked to pause" in answers[-1].refusal
    assert (await table[0].at(await evening.thread("aside")).run("pause")).public

    await evening.wait(60)
    await table[0].run("pause")
    assert posts() == 2


async def test_a_pause_that_was_not_posted_does_not_stand(evening, table):
    ann, bo, _ = table
    evening.fail("POST", "/channels/*", status=503)
    assert "has not been told" in (await ann.run("pause")).refusal
    evening.recover()
    assert (await bo.run("pause")).public
