"""Write-ups, epilogues, and what can still be written once a game has ended."""

import json

import pytest

from tests.evening import verb
from tests.play.test_own_words import exported, imported
from tests.play.test_privacy import forget
from tests.play.test_recaps import in_order
from tests.truth import check_channel


async def end_game(host):
    await host.run("game end")
    return (await host.press("End game")).public[0]


async def end_session(player):
    return (await player.end_session()).public[0]


async def test_an_evening_on_voice_goes_from_start_to_the_book_by_buttons(evening):
    people = ann, *others = [evening.person(name) for name in ("Ann", "Bo", "Cy", "Di")]
    await ann.run("start")
    for person in people:
        if person is not ann:
            await person.press("Join")
        await person.press("Ready-made")
        await person.choose(verb("view_knight"), people.index(person))
        await person.press(verb("pick"))
        await person.press(verb("ready"))
    conflict = (await ann.fill("New conflict", want="hold the bridge")).card
    for person in others:
        await person.press("Accept", conflict)
    await evening.wait(5)
    result = (await ann.press("Cast", conflict)).card
    assert (
        "End the whole game"
        not in (await others[0].press_behind("End session", result)).card.buttons
    )
    await ann.press_behind("End session", result)
    assert "Still untold" in (await ann.press("End the whole game")).refusal
    ending = (await ann.press("End game")).public[0]

    for number, person in enumerate(people):
        moment = await person.fill("Write it up", ending, summary=f"Moment {number}")
        epilogue = await person.fill("Epilogue", ending, text=f"Legend {number}")
        assert moment.public == epilogue.public == []
    assert in_order(ending.text, *(f"Legend {n}" for n in range(4)), "Ann, Bo, Cy and Di")
    assert (await ann.press("Chronicle", ending)).card.files
    book = (await ann.book()).partition("## Session 1")[2]
    assert in_order(book, *(f"Moment {n}" for n in range(4)), "hold the bridge")
    assert in_order(book, "## Epilogues", *(f"Legend {n}" for n in range(4)), "## Colophon")
    await check_channel(evening)


@pytest.mark.parametrize("forgotten", [0, 1])
async def test_a_write_up_is_its_authors_alone(evening, table, forgotten):
    ann, bo, cy = table
    await ann.roll()
    card = await end_session(ann)
    await ann.fill("Write it up", card, summary="The ice sang", title="Thin ice")
    await evening.wait(60)
    opened = await bo.press("Write it up", card)
    assert not any(field.get("value") for field in opened.form.values())
    assert (await bo.submit(opened, summary="The mare bolted")).public == []
    assert in_order(card.text, "Ann: The ice sang", "Bo: The mare bolted")
    assert "Thin ice" in await cy.book()

    await evening.wait(60)
    await forget(table[forgotten])
    await evening.wait(60)
    gone, kept = ("The ice sang", "The mare bolted")[:: -1 if forgotten else 1]
    for shown in (card.text, await cy.book(), str(await exported(cy))):
        assert gone not in shown
        assert kept in shown


async def test_a_corrected_write_up_leaves_no_earlier_version(evening, table):
    ann, *_ = table
    await ann.roll()
    card = await end_session(ann)
    await ann.fill("Write it up", card, summary="First words")
    await evening.wait(60)
    await evening.restart()
    await ann.run("session note")
    await ann.fill("Edit", text="Second words " * 40)
    assert "Second words" in card.text
    assert "First words" not in str(evening.query("SELECT body FROM journal"))
    await ann.fill("Write it up", card, summary="")
    assert "Second words" not in card.text + str(evening.query("SELECT body FROM journal"))


async def test_each_stored_summary_stays_its_authors_in_its_latest_version(evening, table):
    ann, *_ = table
    await ann.roll()
    for _ in range(3):
        await ann.fill("Write it up", (await ann.run("session end")).card, summary="")
    stored = json.loads(await exported(ann))
    summaries = [("Early draft", 1), ("Fair copy", 1), ("A friend’s", 2)]
    for entry, (text, by) in zip(stored["history"][-3:], summaries, strict=True):
        entry["events"] = [
            {"kind": "written_up", "title": None, "summary": {"text": text, "by": by}}
        ]
    heir = await imported(evening, "Heir", json.dumps(stored))
    await heir.claim("Vega")

    assert in_order(await heir.book(), "Fair copy", "A friend’s")
    assert "Early draft" not in str(await exported(heir))
    opened = await heir.press("Write it up", (await heir.run("session recap", session=1)).card)
    assert opened.form["summary"]["value"] == "Fair copy"
    await heir.submit(opened, summary="Last word")
    assert in_order(await heir.book(), "Last word", "A friend’s")
    assert "Fair copy" not in await heir.book() + str(await exported(heir))


async def test_the_last_result_is_told_after_the_end_and_after_a_new_game_starts(evening, table):
    ann, bo, _ = table
    result = await ann.roll(1, gamble=1, want="ring the bell")
    await end_game(ann)
    await evening.wait(60)
    await bo.run("start", name="Another winter")

    await bo.fill_behind("Note", result, text="We all heard")
    telling = (await ann.fill("Narrate", result, text="It rang twice")).public[0]
    await ann.fill("Edit", telling, text="It rang thrice")
    assert "It rang thrice" in telling.text
    await ann.fill("Edit", telling, text="")
    assert "rang" not in telling.text
    assert "We all heard" in result.text


async def test_the_ending_card_follows_epilogues_and_forget_me(evening, table):
    ann, bo, _ = table
    await ann.run("nemesis add", name="The Duke")
    await bo.run("session note", text="Who has the key?", loose_end=True)
    await bo.run("character retire")
    await bo.press("Retire")
    await bo.create("Newcomer", story="Born in a storm.")
    sheet = next(m for m in reversed(evening.messages()) if "Born in a storm." in m.text)
    first = await end_game(ann)
    await bo.fill("Epilogue", first, text="As a kind one")
    assert in_order(first.text, "Newcomer", "As a kind one", "retired", "The Duke", "the key?")
    assert "Born in a storm." in sheet.text
    assert sheet.buttons == ["Sheet"]

    await evening.wait(60)
    ending = (await ann.run("table")).public[0]
    assert "As a kind one" in ending.text
    assert "As a kind one" not in first.text
    await evening.wait(60)
    await forget(bo)
    await evening.wait(60)
    for words in ("Newcomer", "kind one", "the key?", "storm"):
        assert words not in ending.text + sheet.text


async def test_a_character_who_retires_gets_an_epilogue_from_their_own_player(evening, table):
    ann, bo, _ = table
    await bo.run("character retire")
    card = (await bo.press("Retire")).public[0]
    assert "Only the player of" in (await ann.press("Epilogue", card)).refusal
    assert (await bo.fill("Epilogue", card, text="Keeps bees now")).public == []
    assert "Keeps bees now" in card.text
    await evening.wait(60)
    await forget(bo)
    await evening.wait(60)
    assert "bees" not in card.text
