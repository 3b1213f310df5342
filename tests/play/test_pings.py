"""The `pings` setting: who is fetched to the table, and with which button."""

import pytest

from tests.truth import check_channel

TEN_MINUTES = 600


async def test_nobody_is_pinged_where_everyone_is_playing(evening, table):
    ann, bo, cy = table
    card = (await ann.run("declare", want="cross")).card
    await bo.fill("Bargain", terms="you are seen")
    await ann.fill_behind("Revise", card, want="cross unseen")
    await bo.press("Lend")
    await cy.press("Accept")
    await ann.go_to_the_door((await ann.press("Cast")).card)
    assert not any(message.pinged for message in evening.messages())


async def test_a_live_table_pings_whoever_has_not_acted_for_ten_minutes(evening, table):
    ann, bo, _ = table
    await evening.wait(2)
    await bo.run("trait add", name="Awake")
    await evening.restart()
    await evening.wait(TEN_MINUTES - 1)
    assert (await ann.run("declare", want="cross")).pinged == {"Cy"}


async def test_by_post_a_conflict_is_played_from_its_pings_alone(evening, table):
    ann, bo, cy = table
    await ann.run("game settings", wait="24 hours")
    card, to_vote = (await ann.run("declare", want="cross", trait="winter")).messages
    assert to_vote.pinged == {"Bo", "Cy"}
    assert "**Want:** cross" in to_vote.text
    await bo.press("Lend", to_vote)
    assert "Bo lends" in card.text

    to_cast = (await cy.press("Accept", to_vote)).public[-1]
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
    await bo.choose("Stake", "Stake 2", to_stake)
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
    assert [message.pinged for message in evening.messages() if message.pinged] == [{"Cy"}]


async def test_an_offer_tells_a_roller_who_has_looked_away(evening, table):
    ann, bo, cy = table
    card = (await ann.run("declare", want="cross")).card
    assert (await cy.fill("Bargain", terms="you are seen")).pinged == set()
    await evening.wait(TEN_MINUTES + 1)

    (call,) = (await bo.fill("Bargain", card, terms="the mare is lost")).public

    assert call.pinged == {"Ann"}
    assert "Bo offers: the mare is lost" in call.text
    await ann.press("Take offer", call)
    assert "🤝 the mare is lost" in card.text
