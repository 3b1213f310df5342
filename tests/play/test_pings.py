"""The `pings` setting: who is fetched to the table, and with which button."""

import re

import pytest

from tests.truth import check_channel

TEN_MINUTES = 600


def bells(evening):
    return [message for message in evening.messages() if message.text.startswith(("🔔", "-# 🔔"))]


def whom(evening):
    return [message.pinged for message in bells(evening)]


def deletions(evening, to):
    return [request for request in evening.requests(to=to) if request.method == "DELETE"]


async def half_a_wait(evening):
    await evening.wait(60)
    await evening.wait(2)


async def test_an_evening_of_talk_and_prompt_answers_pings_nobody(evening, table):
    players = [*table, evening.person("Di")]
    await players[3].create("Lyra")
    await players[0].run("nemesis add", name="Hrim")
    for number in range(12):
        roller, *others = players[number % 4 :] + players[: number % 4]
        await evening.wait(12 * 60)
        if number == 8:
            assert (await roller.run("nemesis call", name="Hrim")).changed_a_game
        card = (await roller.run("declare", want="cross")).public[0]
        await evening.wait(20)
        if number == 5:
            await others.pop().fill("Bargain", card, terms="you are seen")
            await evening.wait(20)
            await roller.press("Take offer", card)
        for voter in others:
            await voter.press("Accept", card)
        await evening.wait(45)
        assert (await roller.press("Cast", card)).changed_a_game
    assert bells(evening) == deletions(evening, "/") == []


async def test_a_live_table_pings_whoever_is_still_needed_half_way_once(evening, table):
    ann, bo, cy = table
    card = (await ann.run("declare", want="cross")).card
    await bo.press("Lend")
    await evening.wait(50)
    await evening.restart()
    assert bells(evening) == []
    await evening.wait(15)
    await evening.restart()
    await evening.wait(30)

    (ping,) = bells(evening)
    assert (ping.pinged, ping.controls) == ({"Cy"}, [])
    assert re.fullmatch(
        rf"🔔 @Cy Vega’s conflict waits for you\. .* \[Go\]\(https://.*/{card.id}\)", ping.text
    )
    await cy.press("Accept", card)
    assert bells(evening) == []


async def test_a_live_ping_goes_when_the_wait_ends(evening, table):
    await table[0].run("declare", want="cross")
    seen = []
    for _ in range(4):
        await half_a_wait(evening)
        seen.append(whom(evening))
    assert seen == [[{"Bo", "Cy"}], [], [], []]


async def test_a_nudge_stands_in_for_the_half_way_ping(evening, table):
    ann, _, _ = table
    card = (await ann.run("declare", want="cross")).card
    (nudge,) = (await ann.press_behind("Nudge", card)).public
    await half_a_wait(evening)
    assert [ping.id for ping in bells(evening)] == [nudge.id]


@pytest.mark.parametrize(
    ("answer", "words", "way_on"),
    [("Accept", "ready to cast", "Cast"), ("Bargain", "has an offer", "Take offer")],
)
async def test_a_roller_has_half_a_wait_from_the_answer(evening, table, answer, words, way_on):
    ann, bo, cy = table
    card = (await ann.run("declare", want="cross")).card
    await evening.wait(50)
    for voter in (bo, cy):
        await voter.press("Accept", card)
    if answer == "Bargain":
        await bo.fill("Bargain", card, terms="the mare is lost")
    await evening.wait(50)
    assert bells(evening) == []
    for _ in range(2):
        await half_a_wait(evening)
    (ping,) = bells(evening)
    assert (ping.pinged, words in ping.text, str(card.id) in ping.text) == ({"Ann"}, True, True)
    await ann.press(way_on, card)
    await half_a_wait(evening)
    assert bells(evening) == []


async def test_stakes_and_the_final_roll_are_pinged_late_and_tellings_never(evening, table):
    ann, bo, cy = table
    failure = await ann.roll()
    await half_a_wait(evening)
    door = await ann.go_to_the_door(failure)
    await ann.choose("Stake", "Stake 1", door)
    await bo.choose("Stake", "Stake 1", door)
    assert bells(evening) == []
    await half_a_wait(evening)
    assert whom(evening) == [{"Cy"}]
    await cy.choose("Stake", "Stake 0", door)
    assert bells(evening) == []
    await half_a_wait(evening)
    assert whom(evening) == [{"Ann"}]
    await ann.press("Final roll", door)
    assert bells(evening) == []


async def test_a_call_for_a_roll_and_an_approval_are_pinged_late(evening, table):
    ann, bo, cy = table
    call = (await ann.run("declare", player=bo, want="cross")).public[0]
    await ann.run("declare", player=cy, want="follow")
    await cy.press("Not now")
    di = evening.person("Di")
    await di.submit(await di.run("character bring"), name="Lyra", traits="Bow +1", pool="3")
    assert not any(message.pinged for message in evening.messages())
    for _ in range(2):
        await half_a_wait(evening)
    assert [pinged for pinged in whom(evening) if pinged] == [{"Ann"}, {"Bo"}]
    await bo.press("Not now", call)
    await ann.press("Approve")
    assert not any(whom(evening))


async def test_a_roll_call_pings_once_a_night(evening, table):
    ann, bo, cy = table
    assert (await ann.run("session start")).pinged == {"Bo", "Cy"}
    assert (await bo.run("session start")).pinged == set()
    await evening.wait(24 * 3600)
    repeated = await ann.run("session start")
    assert whom(evening) == [{"Cy"}]
    await cy.press("I'm here", repeated.card)
    assert bells(evening) == []


async def test_a_live_ping_links_to_the_newest_copy_of_its_card(evening, table):
    ann, _, _ = table
    await ann.run("game settings", pings="always")
    _, ping = (await ann.run("declare", want="cross")).public
    copy = (await ann.run("table")).card
    assert "Cast" in copy.buttons
    assert str(copy.id) in ping.text


@pytest.mark.parametrize("fault", [None, "restart", "outage"])
async def test_a_live_ping_is_deleted_the_cheapest_way_that_is_left(evening, table, fault):
    ann, _, _ = table
    await ann.run("game settings", pings="always")
    card = (await ann.run("declare", want="cross")).card
    if fault == "restart":
        await evening.restart()
    if fault == "outage":
        evening.fail("DELETE", status=503)
    await ann.press_behind("Withdraw", card)
    if fault == "outage":
        await evening.wait(60)
        assert whom(evening) == [{"Bo", "Cy"}]
        await evening.restart()
        evening.recover()
        await evening.wait(30)
    assert bells(evening) == []
    assert bool(deletions(evening, "/channels/")) == bool(fault)


async def test_a_ping_that_may_not_be_deleted_shrinks(evening, table):
    ann, _, _ = table
    await ann.run("game settings", pings="always")
    card, ping = (await ann.run("declare", want="cross")).public
    evening.fail("DELETE", status=403, code=50013)
    await ann.press_behind("Withdraw", card)
    await evening.wait(60)
    assert ping.text == "-# 🔔 @Bo @Cy No answer is needed any more."
    assert len(deletions(evening, "/")) == 1


async def test_whoever_misses_two_rolls_and_is_idle_is_away_until_they_press(evening, table):
    ann, bo, cy = table

    async def roll_without_cy():
        card = (await ann.run("declare", want="cross")).card
        await bo.press("Accept", card)
        await evening.wait(120)
        return await ann.press("Cast", card)

    await evening.wait(3600)
    assert "away" not in (await roll_without_cy()).text
    line, result = (await roll_without_cy()).public
    assert line.text == "Cy has missed two rolls, and is marked away until they next act."
    assert "Cy" not in result.text
    card = (await ann.run("declare", want="cross")).card
    assert "⏳ Bo to vote" in card.text
    await cy.press("Lend", card)
    assert "away" not in (await cy.run("table")).public[0].text


async def test_by_post_a_conflict_is_played_from_its_pings_alone(evening, table):
    ann, bo, cy = table
    await ann.run("game settings", wait="24 hours")
    card, to_vote = (await ann.run("declare", want="cross", trait="winter")).messages
    assert to_vote.pinged == {"Bo", "Cy"}
    assert "**Want:** cross" in to_vote.text
    assert (await bo.press("Lend", to_vote)).messages == []
    assert "Bo lends" in card.text
    assert "Bo lends · ⏳ Cy to vote" in to_vote.text

    (to_cast,) = (await cy.press("Accept", to_vote)).public
    assert to_cast.pinged == {"Ann"}
    assert "**4 dice**" in to_cast.text
    result, to_tell = (await ann.press("Cast", to_cast)).public
    assert "**4 dice**" in result.text
    assert to_tell.pinged == {"Bo"}
    assert "It breaks." in (await bo.fill("Narrate", to_tell, text="It breaks.")).text

    assert [call.controls for call in (to_vote, to_cast, to_tell)] == [[], [], []]
    await check_channel(evening)


async def test_by_post_the_final_roll_is_made_from_its_pings_alone(table):
    ann, bo, cy = table
    await ann.run("game settings", wait="24 hours")
    to_stake = (await ann.confirm("Deadly", await ann.more(await ann.roll()))).public[-1]
    assert to_stake.pinged == {"Bo", "Cy"}
    assert (await bo.choose("Stake", "Stake 2", to_stake)).messages == []
    assert "**2 dice**" in to_stake.text
    to_roll = (await cy.choose("Stake", "Stake 0", to_stake)).public[-1]
    assert to_roll.pinged == {"Ann"}
    await ann.choose("Stake", "Stake 1", to_roll)
    assert "**3 dice**" in (await ann.press("Final roll", to_roll)).card.text


async def test_always_pings_those_who_are_watching_but_never_the_actor(table):
    ann, bo, cy = table
    await ann.run("game settings", pings="always")
    assert (await ann.roll()).called == {"Bo"}
    await bo.press_behind("Deadly", await ann.roll())
    assert (await cy.confirm("Deadly", None)).pinged == {"Ann", "Bo"}
    assert (await bo.roll(1, gamble=1)).called == set()


@pytest.mark.parametrize("wait", ["2 minutes", "24 hours"])
async def test_never_pings_only_with_a_nudge(evening, table, wait):
    ann, bo, _ = table
    await ann.run("game settings", pings="never", wait=wait)
    await evening.wait(2 * TEN_MINUTES)
    card = (await ann.run("declare", want="cross")).card
    await bo.press("Lend", card)
    await ann.press_behind("Nudge", card)
    for _ in range(2):
        await evening.wait(13 * 3600)
    await ann.press("Cast", card)
    assert list(map(evening.times_pinged, table)) == [0, 0, 1]


async def test_by_post_an_offer_is_taken_from_its_ping(table):
    ann, bo, _ = table
    await ann.run("game settings", wait="24 hours")
    card = (await ann.run("declare", want="cross")).card

    (call,) = (await bo.fill("Bargain", card, terms="the mare is lost")).public

    assert call.pinged == {"Ann"}
    assert "Bo offers: the mare is lost" in call.text
    assert (await ann.press("Take offer", call)).messages == []
    assert "🤝 the mare is lost" in card.text
