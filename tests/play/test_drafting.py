"""Drafts with friends: whose words a Trait is, what listeners see, and who gets a knight."""

import gzip

import pytest

from tests.evening import verb

STORY = (
    " ".join(["She walked the ice alone for years."] * 9) + " Then she found the grey mare waiting."
)


def traits_on(card):
    return [line[2:] for line in card.text.replace("*", "").splitlines() if line.startswith("•")]


async def with_a_suggestion(ann, bo):
    draft = await ann.create("Vega", "Sword +1", ready=False)
    await bo.fill(
        verb("suggest", (await ann.evening.table()).game.characters[0].id),
        draft,
        name="Never sleeps",
    )
    await ann.choose_behind("Take a suggestion", "Never", draft)
    return draft


async def forget(person):
    await person.run("privacy")
    await person.confirm("Forget me", person.evening.messages(viewer=person)[-1])


async def kept_traits(evening):
    (character,) = (await evening.table()).game.characters
    return [(trait.name.text, trait.bonus) for trait in character.traits]


@pytest.mark.parametrize(
    ("typed", "shown", "kept"),
    [
        ("Sword. +1\nBow", ["Sword. +1", "Never sleeps +0", "Bow +0"], ["Sword.", "", "Bow"]),
        ("Sword +1\nnever sleeps. +2", ["Sword +1", "never sleeps. +2"], ["Sword", ""]),
        ("Awake at sea", ["Awake at sea +0", "Never sleeps +0"], ["Awake at sea", ""]),
    ],
)
async def test_an_edit_leaves_each_trait_its_authors(evening, friends, typed, shown, kept):
    ann, bo, _ = friends
    draft = await with_a_suggestion(ann, bo)
    form = await ann.press("Edit", draft)
    assert form.form["traits"]["value"] == "Sword +1"
    await ann.submit(form, traits=typed)
    assert traits_on(draft) == shown

    await forget(bo)

    assert [name for name, _ in await kept_traits(evening)] == kept
    await ann.fill("Edit", draft, story="Told anew.")
    assert [name for name, _ in await kept_traits(evening)] == kept


@pytest.mark.parametrize(("to", "kept"), [("Never sleeps!", ""), ("Ever awake", "Ever awake")])
async def test_a_renamed_trait_is_the_owners_only_in_new_words(evening, friends, to, kept):
    ann, bo, _ = friends
    await with_a_suggestion(ann, bo)
    await ann.run("trait rename", name="Never", to=to)
    await forget(bo)
    assert await kept_traits(evening) == [("Sword", 1), (kept, 0)]


async def test_a_suggestion_that_echoes_the_owners_trait_does_not_take_it_over(evening, friends):
    ann, bo, _ = friends
    draft = await ann.create("Vega", "Sword +1", ready=False)
    await bo.fill("Suggest a Trait", draft, name="Sword!")
    await ann.fill("Edit", draft, traits="Sword! +2")
    await forget(bo)
    assert await kept_traits(evening) == [("Sword!", 2)]


async def test_a_fifth_trait_is_pointed_out_at_once(friends):
    ann, bo, _ = friends
    warning = "enters play with 3 or 4 Traits. Drop 1 Trait before Ready."
    draft = await ann.create("Vega", "Sword\nHorse\nBow\nOath\nCloak", ready=False)
    assert warning in draft.text
    await ann.fill("Edit", draft, traits="Sword\nHorse\nBow\nOath")
    assert "Drop" not in draft.text
    await bo.fill("Suggest a Trait", draft, name="Cloak")
    assert warning in (await ann.choose_behind("Take a suggestion", "Cloak", draft)).text
    assert "Drop 2 Traits" in (await ann.run("trait add", name="Owl")).text


@pytest.mark.parametrize("is_told", [True, False])
async def test_listeners_can_read_a_long_story_whole(friends, is_told):
    ann, bo, cy = friends
    draft = await ann.create("Vega", story=STORY, ready=False)
    if is_told:
        draft = (await ann.press_behind("Tell it", draft)).card
    else:
        await bo.fill("Suggest a Trait", draft, name="Walks the ice alone, for years +0")
        await cy.fill("Suggest a Trait", draft, name="Found by the grey mare")
    assert "… Read on behind More." in draft.text
    panel = await bo.more(draft)
    assert STORY in panel.text
    assert "traits" in (await bo.press("Write a list", panel)).form


async def test_hidden_lists_reach_no_journal_entry(evening, friends):
    ann, bo, _ = friends
    await ann.run("game settings", wait="24 hours")
    draft = (await ann.press_behind("Tell it", await ann.create("Vega", ready=False))).card
    await bo.fill("Write a list", draft, traits="Never sleeps")
    await ann.fill("Edit", draft, name="Mira")
    await ann.press("Retire", (await ann.run("character retire")).card)
    (export,) = (await ann.run("game export")).card.files.values()
    text = gzip.decompress(export) if export.startswith(b"\x1f\x8b") else export
    assert b"Mira" in text
    assert b"sleeps" not in text


async def test_the_second_to_choose_a_knight_gets_the_picker_again(friends):
    ann, bo, _ = friends
    pickers = []
    for person in (ann, bo):
        await person.run("character pick")
        pickers.append((await person.choose(verb("view_knight"), "Ilvane")).card)
    await ann.press(verb("pick"), pickers[0])

    again = await bo.press(verb("pick"), pickers[1])

    assert "**Ilvane** is already in this story" in again.refusal
    assert "Ilvane" not in again.card.options("Choose a knight")
    await bo.choose(verb("view_knight"), "Torhal", again.card)
    assert "Torhal" in (await bo.press(verb("pick"))).text


async def test_a_dead_knight_cannot_be_picked(table):
    ann, _, _ = table
    di = ann.evening.person("Di")
    await di.run("character pick", name="Ilvane")
    await di.confirm("Accept death", await di.go_to_the_door(await di.roll()))
    assert "already in this story" in (await di.run("character pick", name="Ilvane")).refusal
