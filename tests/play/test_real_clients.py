"""What real clients do. The checker and `tests/clients.py` hold every other test to it too."""

from bot.lore.knights import knights
from tests.limits import COMPONENTS_V2


async def test_the_edit_form_on_a_phone_holds_the_draft_as_it_is_now(evening):
    ann = evening.person("Ann")
    await ann.run("start")
    draft = await ann.create("Vega", "", ready=False)
    await ann.press("Edit")
    await ann.run("trait add", name="Sword", bonus=2)
    await ann.fill("Edit", story="She kept the lantern.")
    assert "Sword **+2**" in draft.text


async def test_a_ping_is_plain_content_with_a_button_that_reaches_the_card(table):
    ann, bo, _ = table
    await ann.run("game settings", wait="24 hours")
    card, ping = (await ann.run("declare", want="cross")).messages
    assert ping.pinged == {"Bo", "Cy"}
    assert ping.text.startswith("🔔 @Bo @Cy Vega’s conflict waits for you.")
    assert not ping.stored.flags & COMPONENTS_V2

    own_copy = (await bo.press("Show the card", ping)).card
    assert (await bo.press("Lend", own_copy)).public == []

    assert own_copy.private
    assert "Bo lends" in own_copy.text
    assert "Bo lends" in card.text


async def test_a_menu_is_reset_after_a_refusal(evening, table):
    ann, bo, _ = table
    await ann.run("declare", want="cross")
    for _ in range(2):
        assert "for the roller" in (await bo.choose("Gamble", "Gamble 1")).refusal

    di = evening.person("Di")
    await di.run("character pick")
    knight = (await di.choose("Choose a knight", knights()[0].name)).card
    await evening.person("Ed").run("character pick", name=knights()[0].name)
    await ann.run("game settings", seats=8)
    assert "already in this story" in (await di.press(knight.buttons[0], knight)).refusal


async def test_japanese_is_paged_by_bytes_and_none_of_it_is_lost(table):
    ann, _, _ = table
    for _ in range(4):
        await ann.roll(1, gamble=1)
        told = await ann.run("narrate", text="雪" * 4000)
        assert (await ann.every_page(told.card)).count("雪") == 4000
    recap = await ann.every_page((await ann.run("session recap")).card)
    assert recap.count("雪" * 140 + "…") == 4
    assert (await ann.book()).count("雪" * 4000) == 4
