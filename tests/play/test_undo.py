"""Who may undo, when it asks first, what comes back, and what to do when it is blocked."""

import pytest

from tests.evening import verb
from tests.truth import check_channel

HEIRS = {"first": "Sleet", "first_bonus": 1, "second": "Slush"}


async def test_holders_undo_a_crossing_off_and_the_cards_come_back(evening, table):
    ann, bo, cy = table
    await bo.run("nemesis add", name="Hrim")
    await ann.run("game adjust", reason="grown", to=2, nemesis="Hrim")
    await ann.run("nemesis cross-off", name="Hrim", dice=1)
    await ann.run("nemesis cross-off", name="Hrim", dice=2)
    await ann.run("nemesis split", name="Hrim", **HEIRS)

    for brought_back in (["heirs"], ["call", "pledge"]):
        await evening.wait(30)
        assert "Only Ann or the host" in (await cy.run("undo")).refusal
        assert "Undo Ann’s last step?" in (await bo.run("undo")).refusal
        posted = (await bo.press(verb("surely_undo"))).public
        assert all(any(m.custom_ids(verb(name)) for m in posted) for name in brought_back)
        await check_channel(evening)
    assert await ann.pool() == 4
    assert "in the way" in (await bo.run("undo")).refusal


async def test_undo_asks_before_it_reopens_a_session(table):
    ann, _, _ = table
    await ann.roll()
    await ann.end_session()
    assert "Undo the end of session 1?" in (await ann.run("undo")).refusal
    assert "Session 1 goes on." in (await ann.press(verb("surely_undo"))).text


async def test_undo_names_the_step_and_asks_if_the_caller_has_written_since(table):
    ann, bo, _ = table
    await ann.run("trait add", name="Lantern")
    await bo.run("session note", text="Not hers")
    assert (await ann.run("undo")).changed_a_game

    await ann.run("trait add", name="Compass")
    await ann.run("session note", text="A wrong note")
    assert "Removed: Compass" in (await ann.run("undo")).refusal
    assert (await ann.press(verb("surely_undo"))).changed_a_game


@pytest.mark.parametrize("from_the_sheet", [True, False])
@pytest.mark.parametrize("seat", [0, 1], ids=["the host", "a player"])
async def test_a_blocked_undo_names_the_friend_and_offers_the_correction(
    table, seat, from_the_sheet
):
    me, cy = table[seat], table[2]
    await me.run("trait raise", name="Starlight sword", bonus=2)
    sheet = (await me.run("sheet")).card
    await cy.run("trait rename", name="The grey mare", to="The white mare")

    blocked = await (me.press(verb("undo"), sheet) if from_the_sheet else me.run("undo"))
    assert "Cy’s" in blocked.refusal
    correct = blocked.card.custom_id(verb("correct_trait"))
    corrected = await me.press(verb("correct_trait"), blocked.card)

    assert "Starlight sword +2 → +1" in corrected.text
    assert "The white mare" in (await cy.run("sheet")).text
    assert (await me.press_as_it_was(correct, blocked.card)).refusal
    assert await me.pool() == 4
