"""Who holds a Nemesis, who beat it, what it swore, and which one a result's buttons mean."""

from tests.evening import verb

OATH = "I will light my hall with your children."


async def test_a_result_has_no_button_for_a_nemesis_that_it_does_not_name(table):
    ann, _, _ = table
    for name in ("Choir", "Duke"):
        await ann.run("nemesis add", name=name)
    await ann.run("nemesis call", name="Choir")
    victory = await ann.roll(1, gamble=1)
    as_it_was = victory.custom_id(verb("beat"))
    assert "Choir" in (await ann.more(victory)).text
    await ann.run("nemesis escape", name="Choir")

    for name in ("Duke", "Choir"):
        await ann.run("nemesis call", name=name)
        assert victory.buttons == ["Narrate", "New conflict", "New scene", "More"]
        assert "Escaped" not in (await ann.more(victory)).buttons
        assert (await ann.press_as_it_was(as_it_was, victory)).refusal


async def test_a_defeat_goes_to_the_latest_victory_in_the_encounter_or_to_the_party(evening):
    gm, bo, cy = (evening.person(name) for name in ("Ann", "Bo", "Cy"))
    await gm.run("start", rules="pool")
    await gm.run("game settings", nemeses=True)
    for player, name in ((bo, "Altair"), (cy, "Deneb")):
        await player.create(name, "Sword +1")
    await gm.run("nemesis add", name="Baron")
    card = (await gm.run("nemesis call", name="Baron")).card
    await bo.roll(1)
    await bo.roll()
    await cy.roll(want="pick the lock")
    assert "is defeated** by Altair" in (await gm.press(verb("defeat"), card)).text

    await gm.run("nemesis call", name="Baron")
    await bo.roll(1)
    await gm.run("nemesis escape", name="Baron")
    for recorder, victor in ((cy, "Deneb"), (gm, "the party")):
        card = (await gm.run("nemesis call", name="Baron")).card
        assert f"is defeated** by {victor}" in (await recorder.press(verb("defeat"), card)).text
        assert f"Beaten by **{victor}**" in card.text
    assert "Baron is defeated by the party" in await gm.book()


async def test_a_partys_nemesis_and_its_heirs_pay_later_characters_too(evening, table):
    ann, bo, _ = table
    await ann.run("nemesis add", name="Frost")
    card = (await ann.run("nemesis add", name="Hrim", bonus=3, party=True)).card
    await bo.press(verb("drop_share"), card)
    di, eve = evening.person("Di"), evening.person("Eve")
    await di.create("Mira")
    assert "Shared by Vega, Deneb and Mira" in card.text
    assert "Mira’s Pool: 4 → 5" in (await ann.run("nemesis call", name="Hrim")).text
    assert "Mira" not in (await ann.run("nemesis call", name="Frost")).text

    await ann.run("nemesis cross-off", name="Hrim", dice=3)
    heirs = {"first": "Sleet", "first_bonus": 1, "second": "Slush"}
    heir = (await ann.run("nemesis split", name="Hrim", **heirs)).card
    await eve.submit(await eve.run("character bring"), name="Rigel", pool="3", nemeses="Slush")
    await ann.press("Approve")
    assert "Shared by Vega, Deneb, Mira and Rigel" in heir.text


async def test_an_oath_is_shown_and_kept_until_there_is_a_newer_one(table):
    ann, _, _ = table
    await ann.run("nemesis add", name="Duke")

    async def defeat(**told):
        card = (await ann.run("nemesis call", name="Duke")).card
        return card, (await ann.run("nemesis defeat", name="Duke", **told)).public[0]

    card, first = await defeat(text="He falls. " * 32 + OATH)
    assert OATH in card.text
    assert OATH in await ann.every_page((await ann.run("nemesis show", name="Duke")).public[0])

    await defeat()
    card, last = await defeat()
    assert "After an earlier defeat:\n> …" in card.text
    assert OATH in card.text
    await ann.fill(verb("narrate"), last, text="Next winter.")
    assert ("Next winter." in card.text, OATH in card.text) == (True, False)
    await ann.fill(verb("narrate"), last, text="")
    assert OATH in card.text
    await ann.fill(verb("narrate"), first, text="")
    assert OATH not in card.text


async def test_an_undo_does_not_bring_back_an_oath_that_was_removed(table):
    ann, _, _ = table
    await ann.run("nemesis add", name="Duke")
    await ann.run("nemesis call", name="Duke")
    told = (await ann.run("nemesis defeat", name="Duke", text=OATH)).public[0]
    card = (await ann.run("nemesis call", name="Duke")).card
    await ann.run("nemesis defeat", name="Duke")
    await ann.fill(verb("narrate"), told, text="")
    await ann.run("undo")
    await ann.press(verb("surely_undo"))
    assert ("Defeated" in card.buttons, OATH in card.text) == (True, False)
