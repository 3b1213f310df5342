"""Every place that takes a name with a Bonus reads it alike, and a refusal keeps the text."""

import pytest

from tests.evening import verb


async def listed(evening):
    return [(nemesis.name.text, nemesis.bonus) for nemesis in (await evening.table()).game.nemeses]


async def cross_off_the_choir(ann):
    await ann.run("nemesis add", name="__The Choir__ (4 dice)")
    await ann.run("nemesis cross-off", name="The Choir", dice=4)


@pytest.mark.parametrize(
    ("typed", "bonuses"),
    [
        ({"first": "The Alto +3", "second": "The Bass"}, (3, 1)),
        ({"first": "The Alto", "second": "The Bass (3)"}, (1, 3)),
        ({"first": "The Alto +2", "first_bonus": "2", "second": "The Bass +2"}, (2, 2)),
        ({"first": "The Alto", "second": "The Bass"}, (2, 2)),
    ],
)
async def test_heirs_typed_with_their_bonuses(evening, table, typed, bonuses):
    await cross_off_the_choir(table[0])
    await table[0].fill("Name heirs", **typed)
    assert await listed(evening) == list(zip(("The Alto", "The Bass"), bonuses, strict=True))


async def test_heirs_whose_bonuses_disagree_are_refused_and_kept(evening, table):
    ann, _, _ = table
    await cross_off_the_choir(ann)
    refused = await ann.fill("Name heirs", first="The Alto +2", first_bonus="1", second="The Bass")
    assert "says +2, but the Bonus is +1" in refused.refusal
    assert (await ann.press(verb("reopen"), refused.card)).form["first"]["value"] == "The Alto +2"
    heirs = {"first": "The Alto +3", "first_bonus": 3, "second": "The Bass +1"}
    await ann.run("nemesis split", name="The Choir", **heirs)
    assert await listed(evening) == [("The Alto", 3), ("The Bass", 1)]


async def test_a_single_trait_is_read_as_a_line_is(table):
    ann, _, _ = table
    assert "Added: Bow +1\n" in (await ann.run("trait add", name="**Bow** 1d6")).text
    assert "a list" in (await ann.run("trait add", name="Axe · Pike")).refusal
    refusal = (await ann.run("trait rename", name="Bow", to="Bow of Gate 7")).refusal
    assert "write: Bow of Gate 7 +1" in refusal
    renamed = await ann.run("trait rename", name="Bow", to="Bow of Gate 7 +1")
    assert "Bow +1 → Bow of Gate 7 +1" in renamed.text


async def test_a_pasted_sheet_is_refused_and_kept_and_a_filled_form_reads_back(evening, table):
    di = evening.person("Di")
    sheet = {"name": "Mira", "pool": "8", "nemeses": "Hrim x3\nThe 2nd Sun"}
    pasted = "Name | Bonus\nSword | +2\n\\*Star\\* +1\nPool: 8"
    refused = await di.submit(await di.run("character bring"), traits=pasted, **sheet)
    assert "“Pool: 8” looks like another part of a sheet" in refused.refusal
    form = await di.press(verb("reopen"), refused.card)
    assert form.form["traits"]["value"] == pasted
    await di.submit(form, traits=pasted.removesuffix("Pool: 8"))

    await di.submit(await di.run("character bring"))

    form = (await di.run("character bring")).form
    assert form["traits"]["value"] == "Sword +2\n*Star* +1"
    assert form["nemeses"]["value"] == "Hrim +3\nThe 2nd Sun +1"


async def test_editing_a_nemesis_leaves_an_untouched_name_as_it_is(evening, table):
    ann, _, _ = table
    await ann.run("nemesis add", name="\\*Legion\\* 9 +1")
    await ann.submit(await ann.run("nemesis edit", name="*Legion"), about="They are many.")
    assert await listed(evening) == [("*Legion* 9", 1)]
    refused = await ann.submit(await ann.run("nemesis edit", name="*Legion"), name="Legion 2")
    assert "can’t tell the Bonus" in refused.refusal
