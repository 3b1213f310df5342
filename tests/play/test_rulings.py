"""Bargains, revisions, Deadly, removal, and whose words a form holds."""

import pytest

from tests.evening import ACCEPT, LEND, VETO, verb
from tests.truth import check_channel

DAY = 24 * 60 * 60


async def forget(person):
    await person.run("privacy")
    await person.press("Forget me")
    assert (await person.press("Forget me")).changed_a_game


@pytest.mark.parametrize(("face", "due", "not_due"), [(1, "seen", "lame"), (3, "lame", "seen")])
async def test_only_bargains_that_came_due_are_shown_and_left_loose(table, face, due, not_due):
    ann, bo, cy = table
    di = ann.evening.person("Di")
    await di.run("join")
    card = (await ann.run("declare", want="the gate")).card
    await bo.fill(verb("offer"), card, terms="you are seen", due="If it wins")
    await cy.fill(verb("offer"), card, terms="you go lame", due="If it fails")
    await di.fill(verb("offer"), card, terms="it snows")
    assert "Cy offers: you go lame · **If it fails**" in card.text
    for button in ("Take offer 1", "Take offer 1", "Take offer"):
        await ann.press(button, card)
    await bo.press(LEND, card)
    assert "🤝 you are seen · **If it wins**" in card.text
    assert "🤝 it snows\n" in card.text

    ann.evening.dice.will_show(face)
    result = (await ann.press(verb("cast"), card)).card

    for shown in (result.text, (await ann.end_session()).text):
        assert (due in shown, "it snows" in shown, not_due in shown) == (True, True, False)


async def test_an_offer_takes_a_lent_die_back_until_it_is_taken(table):
    ann, bo, _ = table
    card = (await ann.run("declare", gamble=0)).card
    await bo.press(LEND, card)
    for terms in ("you are seen", "you go lame"):
        assert "**1 die**" in card.text
        await bo.fill(verb("offer"), card, terms=terms)
        assert ("**0 dice**" in card.text, "🤝" in card.text) == (True, False)
        await ann.press(verb("take_offer"), card)
    assert "**1 die**" in card.text


async def test_a_revision_that_changes_nothing_leaves_the_vetoes(table):
    ann, bo, cy = table
    card = (await ann.run("declare", want="everything")).card
    await bo.press(VETO, card)
    await cy.press(VETO, card)
    for want in ("everything", " everything "):
        assert "Nothing is changed" in (await ann.fill(verb("revise"), card, want=want)).refusal
    assert "Vetoed" in card.text
    await ann.fill(verb("revise"), card, want="a little")
    assert "Vetoed" not in card.text


async def test_deadly_can_be_taken_back_and_the_press_that_opens_the_door_asks(table):
    ann, bo, cy = table
    failure = await ann.roll()
    await bo.press_behind(verb("deadly"), failure)
    question = await cy.press(verb("deadly"), failure)
    assert "Put Vega at death’s door?" in question.refusal

    await bo.press_behind(verb("relent"), failure)
    assert "deadly" not in failure.text
    await cy.press(verb("court_death"), question.card)
    assert "Cy says this failure could kill" in failure.text

    door = await bo.confirm(verb("deadly"), failure, yes=verb("court_death"))
    assert "Vega is at death’s door" in door.text
    assert not (await cy.more(failure)).custom_ids(verb("relent"))


async def test_asking_to_end_a_monologue_can_be_taken_back_too(table):
    ann, bo, _ = table
    victory = await ann.roll(1, gamble=1)
    await bo.press_behind(verb("end_monologue"), victory)
    await bo.press_behind(verb("relent"), victory)
    assert "asks to end" not in victory.text


async def test_a_removed_player_stays_out_for_a_day(evening, table):
    ann, bo, _ = table
    removal = await ann.run("game remove", player=bo)
    (advice,) = (message for message in removal.messages if message.private)
    assert "channel’s permissions" in advice.text

    await evening.wait(DAY - 3000)
    assert "join again in 1 hour" in (await bo.run("join")).refusal
    assert "You were removed" in (await bo.run("character create")).refusal
    await evening.wait(3000)
    assert "Bo is back, with **Altair**" in (await bo.run("join")).text


async def test_only_its_author_finds_a_nemesis_filled_in_and_it_stays_theirs(table):
    ann, bo, cy = table
    card = (await bo.run("nemesis add", name="Hrim", about="Eats lanterns")).card
    own, friends = [await each.run("nemesis edit", name="Hrim") for each in (bo, cy)]
    assert [field.get("value") for field in own.form.values()] == ["Hrim", "Eats lanterns"]
    assert not any(field.get("value") or field["required"] for field in friends.form.values())

    await cy.submit(friends, name="Rime")
    assert ("Rime" in card.text, "Eats lanterns" in card.text) == (True, True)
    await forget(bo)

    for shown in (card.text, await ann.book()):
        assert ("Rime" in shown, "Hrim" in shown, "lanterns" in shown) == (True, False, False)


async def test_its_author_can_remove_a_description(table):
    _, bo, _ = table
    card = (await bo.run("nemesis add", name="Hrim", about="Eats lanterns")).card
    await bo.submit(await bo.run("nemesis edit", name="Hrim"), about="")
    assert "lanterns" not in card.text


async def test_a_games_name_that_is_typed_again_stays_its_authors(evening, table):
    ann, bo, _ = table
    await ann.run("game host", player=bo)
    await bo.run("game settings", name="The Last Winter")
    await forget(ann)
    assert "Last Winter" not in (await bo.run("table")).text


async def test_the_words_of_a_call_for_a_roll_stay_the_callers(evening, table):
    ann, bo, cy = table
    await bo.run("declare", player=ann, want="leap the crevasse", avoid="the long drop")
    opened = await ann.press(verb("answer_call"))
    assert not opened.form["want"].get("value")
    card = (await ann.submit(opened, avoid="a wet cloak")).card
    assert "leap the crevasse" in card.text

    opened = await ann.press_behind(verb("revise"), card)
    assert [opened.form[name].get("value") for name in ("want", "avoid")] == [None, "a wet cloak"]
    await ann.submit(opened, avoid="a torn cloak")
    for friend in (bo, cy):
        await friend.press(ACCEPT, card)
    assert "leap the crevasse" in (await ann.press(verb("cast"), card)).text
    await forget(bo)

    book = await ann.book()
    assert ("crevasse" in book, "a torn cloak" in book) == (False, True)


async def test_a_call_for_a_roll_closes_when_its_character_is_gone(evening, table):
    ann, bo, cy = table
    failure = await ann.roll()
    calls = [(await bo.run("declare", player=each)).public[0] for each in (ann, cy)]
    door = await ann.go_to_the_door(failure)
    await ann.confirm(verb("accept_death"), door, yes=verb("die"))
    await cy.run("character retire")
    await cy.press("Retire")
    await ann.create("Mira")

    assert [call.buttons for call in calls] == [[], []]
    assert "called on" not in (await ann.run("table")).text
    await check_channel(evening)


async def test_a_roll_call_that_a_roll_closes_names_only_those_who_answered(evening, table):
    ann, bo, _ = table
    await ann.run("declare", gamble=0)
    call = (await bo.run("session start")).card
    await evening.wait(120)
    await ann.run("cast")
    assert "Session 1 begins, with Ann and Bo." in call.text


async def test_a_roll_call_that_the_sessions_end_closes_begins_nothing(table):
    ann, _, _ = table
    await ann.roll()
    await ann.run("session start")
    call = (await ann.press(verb("carry_on"))).card
    await ann.end_session()
    assert ("begins" in call.text, call.buttons) == (False, [])
