"""A Nemesis's whole life, by command and from its card."""

import pytest


async def pools(players):
    return [await player.pool() for player in players]


async def test_the_published_payout(table):
    ann, bo, cy = table
    await bo.set_pool(2)
    await cy.set_pool(9)
    await ann.run("nemesis add", name="The Pale Choir", bonus=5, party=True)

    history, card = (await bo.press("Call")).messages

    assert await pools(table) == [6, 4, 10]
    assert history.text.split("\n-# ")[1:] == [
        "Vega’s Pool: 4 → 6",
        "Altair’s Pool: 2 → 4",
        "Deneb’s Pool: 9 → 10",
    ]
    assert "Called once this session" in card.text


async def test_shared_called_defeated_and_back_stronger(evening, table):
    ann, bo, cy = table
    own_card = next(message for message in evening.messages() if "## Altair" in message.text)
    await bo.fill("Name a Nemesis", own_card, name="Hrim", about="A knight who left the Order.")
    card = (await cy.run("nemesis show", name="hrim")).card
    await cy.press("Share", card)
    assert "Shared by Altair and Deneb" in card.text
    await bo.press("Drop share", card)
    assert "Defeated" not in card.buttons
    assert "not in an encounter" in (await ann.run("nemesis defeat", name="hrim")).refusal

    history, called = (await ann.press("Call", card)).messages
    assert "back at +2" in (await ann.press("Defeated", called)).text
    assert "Deneb’s Pool: 4 → 5" in history.text
    assert "Defeated" not in called.buttons
    assert "Called 2 times" in (await ann.run("nemesis call", name="hrim")).text
    assert "escapes" in (await bo.press("Escaped")).text

    assert await pools(table) == [4, 4, 7]
    assert "Hrim +2" in (await cy.run("sheet")).text
    assert "Hrim +2" in (await cy.run("table")).text


async def test_only_the_host_enters_a_higher_bonus(table):
    assert "Only the host" in (await table[1].run("nemesis add", name="Hrim", bonus=2)).refusal


async def test_an_encounter_holds_two_and_each_thread_has_its_own(evening, table):
    ann, bo, _ = table
    for name in ("One", "Two", "Three"):
        await ann.run("nemesis add", name=name)
    pair = await bo.run("nemesis call", name="one", second="two")
    assert [m.text.count("Vega’s Pool") for m in pair.public] == [1, 0, 0]
    assert "Vega’s Pool: 4 → 6" in pair.text
    assert "grand scene" in pair.text
    assert "2 Nemeses at most" in (await bo.run("nemesis call", name="three")).refusal

    in_thread = bo.at(await evening.thread("the tower"))
    assert "already in an encounter" in (await in_thread.run("nemesis call", name="one")).refusal
    assert "Three appears" in (await in_thread.run("nemesis call", name="three")).text
    assert await ann.pool() == 7


async def test_a_plus_seven_crossed_off_leaves_heirs_of_four_and_three(table):
    ann, bo, cy = table
    await ann.run("nemesis add", name="The Sun", bonus=7, party=True)
    await ann.run("nemesis call", name="the sun")
    collection = (await ann.press("Cross off")).card
    await ann.fill("Pledge", dice="3")
    await bo.fill("Pledge", dice="2 dice")
    assert "**5 of 7 dice**" in collection.text
    assert "needs only 2" in (await cy.fill("Pledge", collection, dice="3")).refusal
    assert "whole number" in (await cy.fill("Pledge", collection, dice="two")).refusal
    assert await pools(table) == [7, 6, 6]

    paid = (await cy.run("nemesis cross-off", name="the sun", dice=2)).card

    assert await pools(table) == [4, 4, 4]
    assert collection.buttons == []
    heirs = await bo.fill("Name heirs", first="Noon", first_bonus="4", second="Dusk")
    rise, noon, dusk = heirs.public
    assert "**Two heirs rise:** Noon and Dusk" in rise.text
    assert ["+4" in noon.text, "+3" in dusk.text] == [True, True]
    assert "Name heirs" not in paid.buttons
    assert "**Forebear:** The Sun +7" in (await cy.run("nemesis show", name="dusk")).text
    story = (await cy.run("nemesis show", name="the sun")).text
    assert "**Heirs:** Noon +4 and Dusk +3" in story
    assert "Appeared once, in session 1" in story
    again = await bo.run("nemesis split", name="the sun", first="A", first_bonus=1, second="B")
    assert "Heirs are named once" in again.refusal


async def test_pledges_are_set_aside_until_the_collection_is_called_off(table):
    ann, bo, _ = table
    await ann.run("nemesis add", name="Hrim", bonus=9)
    await bo.run("nemesis cross-off", name="hrim", dice=4)
    assert "4 already gambled" in (await bo.run("declare", gamble=1)).refusal
    await ann.press("Call it off")
    assert "1 gambled" in (await bo.run("declare", gamble=1)).text


async def test_a_nemesis_is_edited_in_a_form(table):
    ann, bo, _ = table
    card = (await ann.run("nemesis add", name="Hrim", about="Once a friend.")).card
    await bo.submit(await bo.run("nemesis edit", name="hrim"), name="Hrim the Thawed")
    assert "Hrim the Thawed" in card.text
    assert "Once a friend." in card.text


@pytest.mark.slow
async def test_a_hundred_nemeses_at_the_text_limits_list_page_and_complete(table):
    ann, _, _ = table
    names = [f"{number:03}".ljust(80, "*") for number in range(100)]
    for name in names:
        await ann.run("nemesis add", name=name, about="_" * 300, party=True)
    assert "100 living Nemeses" in (await ann.run("nemesis add", name="One more")).refusal

    page = (await ann.run("nemesis list")).card
    read = page.text
    while "Next" in page.buttons:
        await ann.press("Next", page)
        read += page.text

    assert all(name in read for name in names)
    assert read.count("_") == 100 * 300
    assert len(await ann.complete("nemesis call", "name")) == 25
    assert (await ann.complete("nemesis call", "name", "042"))[0]["value"] == names[42]
    assert "96 more" in (await ann.run("table")).text
    assert "Next" in (await ann.run("sheet")).card.buttons


@pytest.fixture
async def neighbour(evening):
    """Di, who plays Mira in another game of the same server."""
    di = evening.person("Di", channel=evening.server.create_text_channel("second-table"))
    await di.run("start", name="The Other Winter")
    await di.create("Mira")
    return di


async def test_an_adopted_villain_stays_the_same_villain(table, neighbour):
    ann, _, _ = table
    await ann.run("nemesis add", name="Hrim", bonus=3, about="Once a friend.")
    assert "It is empty" in (await neighbour.run("nemesis list", scope="server")).text
    assert "No Nemesis" in (await neighbour.run("nemesis adopt", name="Hrim")).refusal
    await ann.run("game settings", gallery=True)

    (choice,) = await neighbour.complete("nemesis adopt", "name")
    adopted = (await neighbour.run("nemesis adopt", name=choice["name"])).card
    assert "**Bonus: +3**\n-# Shared by the whole party" in adopted.text
    assert "already at this table" in (await neighbour.run("nemesis adopt", name="hrim")).refusal
    await neighbour.press("Call")
    await neighbour.press("Defeated")
    assert "Other Winter" not in (await ann.run("nemesis show", name="hrim")).text

    await neighbour.run("game settings", gallery=True)
    story = (await ann.run("nemesis show", name="hrim")).text
    assert "It has yet to appear" in story
    assert "**Bonus: +3**\n-# Shared by Vega" in story
    assert "The Other Winter: +4, last seen in session 1" in story
    theirs = (await neighbour.run("nemesis show", name="hrim")).text
    assert "The Last Winter: +3, yet to appear" in theirs


async def test_two_villains_of_one_name_are_told_apart(evening, table, neighbour):
    ann, _, _ = table
    for host, bonus in ((ann, 2), (neighbour, 5)):
        await host.run("game settings", gallery=True)
        await host.run("nemesis add", name="Hrim", bonus=bonus)
    ed = evening.person("Ed", channel=evening.server.create_text_channel("third-table"))
    await ed.run("start")
    await ed.create("Sirius")
    assert "Several tables" in (await ed.run("nemesis adopt", name="Hrim")).refusal
    _, stronger = await ed.complete("nemesis adopt", "name", "hr")
    assert "+5" in (await ed.run("nemesis adopt", name=stronger["value"])).text


async def test_nothing_shows_in_another_server(evening, table):
    ann, _, _ = table
    await ann.run("game settings", gallery=True)
    await ann.run("nemesis add", name="Hrim")
    abroad = evening.env.create_guild("The South").create_text_channel("sand")
    zed = evening.person("Zed", channel=abroad)
    await zed.run("start")
    await zed.create("Canopus")
    assert "Hrim" not in (await zed.run("nemesis list", scope="server")).text
    assert await zed.complete("nemesis adopt", "name") == []
    assert "No Nemesis" in (await zed.run("nemesis adopt", name="Hrim")).refusal


async def test_an_old_card_cannot_end_a_later_encounter(table):
    ann, bo, _ = table
    await ann.run("nemesis add", name="Hrim")
    old = (await ann.press("Call")).card
    defeated = old.custom_id("Defeated")
    await ann.run("nemesis escape", name="hrim")
    await ann.run("nemesis call", name="hrim")
    assert "That encounter is over" in (await bo.press_as_it_was(defeated, old)).refusal


async def test_a_nemesis_is_named_from_ones_own_card(table):
    assert "not yours" in (await table[0].press("Name a Nemesis")).refusal
