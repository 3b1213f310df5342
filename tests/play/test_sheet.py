"""One's own sheet does with buttons all that changes between rolls."""


def card_of(name, evening):
    return next(m for m in evening.messages() if "Sheet" in m.buttons and name in m.text)


async def test_sheet_on_a_friends_card_opens_theirs(evening, table):
    for reader in (table[0], evening.person("Di")):
        sheet = (await reader.press("Sheet", card_of("Altair", evening))).card
        assert sheet.private
        assert "Altair" in sheet.text
        assert "Pool" in sheet.text
        assert "Add a Trait" not in sheet.buttons


async def test_traits_are_added_raised_renamed_and_lowered_with_no_command(evening, table):
    ann, _, _ = table
    await ann.set_pool(10)
    sheet = (await ann.press("Sheet", card_of("Vega", evening))).card
    assert sheet.private

    added = await ann.fill("Add a Trait", sheet, name="Scarred", bonus="+1")
    assert "Added: Scarred +1" in added.public[0].text
    await ann.fill("Raise", sheet, trait="Scarred", bonus="+2")
    await ann.fill("Rename", sheet, trait="Scarred", to="Burnt")
    assert "Burnt **+2**" in sheet.text
    assert "**Pool: 4**" in sheet.text
    await ann.fill("Lower", sheet, trait="Burnt", bonus="+0")
    assert "Burnt" not in sheet.text

    assert "Added: Burnt +2" in (await ann.press("Undo", sheet)).public[0].text
    assert "Burnt **+2**" in sheet.text


async def test_undo_on_an_old_sheet_takes_back_no_later_step(table):
    ann, _, _ = table
    await ann.run("trait add", name="Scarred")
    sheet = (await ann.run("sheet")).card
    await ann.run("trait add", name="Wary")
    assert "no longer the latest step" in (await ann.press("Undo", sheet)).refusal
    assert "Removed: Wary" in (await ann.press("Undo", sheet)).text


async def test_a_sheet_has_only_what_its_reader_may_do(table):
    ann, bo, _ = table
    await ann.run("trait add", name="Scarred")
    assert (await bo.run("sheet", player=ann)).card.controls == []
    assert "Undo" not in (await bo.run("sheet")).card.buttons
    await ann.go_to_the_door(await ann.roll())
    assert (await ann.run("sheet")).card.buttons == ["Name a Nemesis", "Edit"]


async def test_a_nemesis_is_called_only_for_the_payout_that_was_shown(table):
    ann, bo, _ = table
    sheet = (await ann.run("sheet")).card
    await ann.fill("Name a Nemesis", sheet, name="Hrim +3")
    menu = (await ann.press("Call a Nemesis", sheet)).card

    def pays():
        return [option["description"] for option in menu.menus["Choose a Nemesis"]["options"]]

    assert pays() == ["Pays Vega +3"]
    await bo.press("Share")
    assert "out of date" in (await ann.choose("Choose a Nemesis", "Hrim", menu)).refusal
    assert pays() == ["Pays Vega +2 and Altair +1"]
    await ann.choose("Choose a Nemesis", "Hrim", menu)
    assert [await ann.pool(), await bo.pool()] == [6, 5]


async def test_a_long_sheet_is_shortened_and_whole_at_a_press(evening):
    ann = evening.person("Ann")
    await ann.run("start")
    await ann.create("Vega", story=" ".join(["Unforgettably"] * 45) + " onward")
    sheet = (await ann.run("sheet")).card
    assert "onward" not in sheet.text
    assert "• The grey mare **+2**" in sheet.text
    assert "onward" in (await ann.press("Whole sheet", sheet)).card.text
