"""Making characters together, and changing their Traits."""

import pytest


@pytest.fixture
async def friends(evening):
    ann, bo = evening.person("Ann"), evening.person("Bo")
    await ann.run("start")
    await bo.press("Join")
    return ann, bo


async def test_the_published_traits_cost_16_and_leave_4(friends):
    ann, _ = friends
    draft = await ann.create("Vega", ready=False)
    assert "Winter's oath **+3**" in draft.text
    assert "**Pool: 4** left of 20" in draft.text
    assert await ann.pool() == 4


async def test_a_character_is_made_from_the_others_suggestions(friends):
    ann, bo = friends
    draft = (await ann.run("character create", name="Vega", story="She kept the lantern.")).card
    for name in ("Lantern keeper", "Never sleeps", "Her brother’s sword"):
        await bo.fill("Suggest a Trait", name=name)
    assert "**Bo suggests:** Lantern keeper · Never sleeps" in draft.text
    assert "come from the others" in (await ann.press("Suggest a Trait")).refusal
    assert (await bo.more(draft)).menus == {}
    await ann.more(draft)

    for name in ("Lantern", "Never"):
        await ann.choose("Take a suggestion", name)
    assert "3 or 4 Traits, and Vega has 2" in (await ann.press("Ready")).refusal
    await ann.choose("Take a suggestion", "Her brother")
    await ann.choose("Set a Bonus", "+5 Lantern")
    await ann.choose("Set a Bonus", "+2 Lantern")
    assert "**Pool: 16**" in draft.text
    await ann.press("Ready")

    assert "Enters play" in draft.text
    assert draft.buttons == ["New scene", "New conflict", "Sheet", "Name a Nemesis"]


async def test_a_draft_changes_freely(friends):
    ann, _ = friends
    draft = await ann.create("Vega", ready=False)
    await ann.run("trait lower", name="winter", bonus=1)
    await ann.run("trait raise", name="starlight", bonus=2)
    assert "**Pool: 6**" in draft.text
    await ann.choose_behind("Set a Bonus", "Drop", draft)
    assert "Driven by love" not in draft.text
    await ann.fill("Edit", traits="One +9\nTwo\nThree")
    assert "**Pool: 2**" in draft.text
    assert "Keep at least 3" in draft.text


async def test_declaring_brings_a_draft_into_play(friends):
    ann, _ = friends
    draft = await ann.create("Vega", ready=False)
    await ann.run("declare", want="be heard")
    assert "Enters play" in draft.text
    await ann.run("trait lower", name="winter", bonus=1)
    assert await ann.pool() == 6


async def test_nothing_typed_is_lost_to_a_refusal_or_a_restart(evening, friends):
    ann, _ = friends
    story = "She kept the lantern.\nNobody thanked her."
    refused = await ann.submit(
        await ann.run("character create"), name="Vega", story=story, traits="Too much +11"
    )
    assert "would cost 22 dice" in refused.refusal
    await evening.restart()

    again = await ann.press("Back to the form")

    assert again.form["story"]["value"] == story
    assert story in (await ann.submit(again, traits="Enough +3")).public[0].text


async def test_text_is_handed_back_when_its_form_cannot_reopen(table):
    ann, bo, _ = table
    card = (await ann.run("declare", want="cross")).card
    form = await bo.press("Bargain")
    await ann.press_behind("Withdraw", card)
    assert "is over" in (await bo.submit(form, terms="a price worth keeping")).refusal
    assert "a price worth keeping" in (await bo.press("Back to the form")).refusal


@pytest.mark.parametrize(("bonus", "refund"), [(1, 2), (0, 3)])
async def test_lowering_gives_back_a_die_a_point(table, bonus, refund):
    ann, _, _ = table
    answer = await ann.run("trait lower", name="Winter's oath", bonus=bonus)
    assert f"4 → {4 + refund}" in answer.public[0].text
    assert ("Winter's oath" in (await ann.run("sheet")).text) == bool(bonus)


async def test_raising_costs_the_whole_price_or_the_difference(table):
    ann, _, _ = table
    assert "costs 6 dice" in (await ann.run("trait raise", name="driven", bonus=3)).refusal
    await ann.run("game settings", raise_cost="difference")
    assert "4 → 2" in (await ann.run("trait raise", name="driven", bonus=3)).text


async def test_adding_rewording_and_dropping(table):
    ann, _, _ = table
    assert "4 → 2" in (await ann.run("trait add", name="Scarred", bonus=1)).text
    await ann.run("trait add", name="Owes a debt")
    renamed = await ann.run("trait rename", name="owes", to="Paid a debt")
    assert "Owes a debt +0 → Paid a debt +0" in renamed.public[0].text
    assert "already a Trait" in (await ann.run("trait add", name="paid a  DEBT")).refusal
    await ann.run("trait lower", name="paid", bonus=0)
    sheet = (await ann.run("sheet")).text
    assert "debt" not in sheet
    assert "**Pool: 2**" in sheet


async def test_the_named_trait_is_held_until_the_cast(table):
    ann, _, _ = table
    await ann.run("declare", trait="winter")
    assert (
        "Your open conflict uses" in (await ann.run("trait lower", name="winter", bonus=1)).refusal
    )


async def test_trait_names_complete_and_forgive(table):
    ann, _, _ = table
    (choice,) = await ann.complete("declare", "trait", "oath")
    assert choice["name"] == "Winter's oath (+3)"
    assert (
        "Did you mean “Starlight sword”?"
        in (await ann.run("declare", trait="starlite sword")).refusal
    )
    assert "Winter's oath +3" in (await ann.run("declare", trait=choice["name"])).text


async def test_editing_a_character_in_play(table):
    ann, bo, _ = table
    form = await ann.run("character edit")
    assert "traits" not in form.form
    assert "https://" in (await ann.submit(form, portrait="http://example.org/a.png")).refusal
    form = await ann.run("character edit")
    await ann.submit(form, name="Vega the Grey", portrait="https://example.org/vega.png")
    sheet = (await bo.run("sheet", player=ann)).card
    assert "Vega the Grey" in sheet.text
    assert [p["media"]["url"] for p in sheet.parts if "media" in p] == [
        "https://example.org/vega.png"
    ]


async def test_retiring_asks_first(table):
    ann, _, _ = table
    assert "Retire Vega?" in (await ann.run("character retire")).refusal
    await ann.press("Cancel")
    assert "already play Vega" in (await ann.run("character create")).refusal
    await ann.run("character retire")
    assert "leaves the story alive" in (await ann.press("Retire")).public[0].text
    await ann.create("Mira", traits="One\nTwo\nThree")
    assert await ann.pool() == 20


@pytest.mark.parametrize(
    ("name", "cause"),
    [("\u200b\u3164", "visible character"), ("x" * 81, "80 characters"), ("VEGA", "already")],
)
async def test_a_bad_name_is_refused_and_takes_no_seat(evening, table, name, cause):
    assert cause in (await evening.person("Di").run("character create", name=name)).refusal


async def test_traits_typed_for_a_draft_that_has_since_entered_play_are_handed_back(friends):
    ann, _ = friends
    await ann.create("Vega", ready=False)
    form = await ann.press("Edit")
    await ann.press("Ready")
    assert "has entered play" in (await ann.submit(form, traits="Late idea +1")).refusal
    assert "Late idea +1" in (await ann.press("Back to the form")).refusal
