"""A telling is never lost or misplaced."""

import pytest

from rules.model import limits
from tests.truth import check_channel

DAY = 24 * 3600


async def won(player, want="hold the bridge"):
    await player.set_pool(4)
    return await player.roll(1, gamble=1, want=want)


async def let_the_cards_go(evening):
    """The bot forgets closed cards at its next tick, and a restart leaves nothing in memory."""
    await evening.wait(30)
    await evening.restart()


async def test_mending_a_typo_does_not_land_on_a_friends_failure(table):
    ann, bo, cy = table
    await ann.roll(want="warm up")
    await bo.run("narrate", text="It is cold")
    await won(ann)
    told = (await ann.run("narrate", text="It hlods")).card
    failure = await bo.roll(want="cross the ice")
    await ann.fill("Note", await ann.more(failure), text="Thin ice")
    await ann.choose("Pass it on", "Cy", (await ann.press_behind("Pass it on", failure)).card)

    assert "Which result" in (await ann.run("narrate", text="It holds")).refusal
    assert "It hlods" in (await ann.choose("Choose a result", "⭐ Victory")).refusal
    await ann.press("Replace")

    assert "It holds" in told.text
    assert "He falls in" in (await cy.run("narrate", text="He falls in")).card.text


async def test_a_last_monologue_is_not_overwritten_by_the_next_knight(table):
    ann, _, _ = table
    await ann.confirm("Accept death", await ann.go_to_the_door(await ann.roll()))
    last = (await ann.fill("Narrate", text="Carry the lantern home.")).card
    await ann.create("Sirius")

    question = await ann.run("narrate", text="And do not look back.")

    assert {"Replace", "Add to it"} <= set(question.card.buttons), question.refusal
    await ann.press("Add to it")
    assert "Carry the lantern home.\n\nAnd do not look back." in last.text


async def test_a_telling_owed_in_another_thread_is_asked_about(evening, table):
    ann, _, _ = table
    bridge, court = await evening.thread("The bridge"), await evening.thread("The court")
    await won(ann.at(bridge))
    assert "Which result" in (await ann.at(court).run("narrate", text="Hm")).refusal
    assert (await ann.at(bridge).run("narrate", text="It holds")).public


async def test_two_results_that_wait_are_asked_about_though_one_has_expired(table):
    ann, _, _ = table
    await won(ann, "the first")
    await won(ann, "the second")
    question = (await ann.run("narrate", text="It was the first")).card
    assert [label.split(" · ")[-1] for label in question.options("Choose a result")] == [
        "the second",
        "the first",
    ]
    await ann.choose("Choose a result", "⭐ Victory · Vega · the first")
    book = await ann.book()
    assert book.index("It was the first") < book.index("the second")


@pytest.mark.parametrize("meanwhile", ["cast", "session end"])
@pytest.mark.parametrize("typed_in", ["form", "command"])
async def test_it_is_told_whatever_happens_while_the_narrator_types(
    evening, table, meanwhile, typed_in
):
    ann, bo, _ = table
    failure = await ann.roll(want="hold the bridge")
    form = await bo.press("Narrate", failure)
    await (won(ann, "go on") if meanwhile == "cast" else ann.end_session())
    await let_the_cards_go(evening)

    sent = (
        bo.submit(form, text="It falls")
        if typed_in == "form"
        else bo.run("narrate", text="It falls")
    )

    assert "It falls" in (await sent).card.text
    assert failure.buttons == []
    assert "It falls" in await ann.book(session=1)
    await check_channel(evening)


async def test_its_teller_corrects_and_removes_it_sessions_later(evening, table):
    ann, bo, _ = table
    result = await won(ann)
    told = (await ann.fill("Narrate", text="It hlods")).card
    for _ in range(2):
        await ann.end_session()
        await bo.roll()
    await let_the_cards_go(evening)

    assert "Ann has already narrated" in (await bo.press("Edit", told)).refusal
    assert not (await ann.fill("Edit", told, text="It holds")).public
    assert "It holds" in told.text
    assert "It holds" in (await bo.run("session recap", session=1)).text

    removal = await ann.fill("Edit", told, text="")
    assert "It holds" in removal.text
    assert not removal.public
    assert "removed" in told.text
    assert "It holds" not in await ann.book()
    assert "Narrate" in result.buttons


async def test_a_correction_made_elsewhere_reaches_the_old_card(evening, table):
    ann, _, _ = table
    await won(ann)
    told = (await ann.run("narrate", text="It hlods")).card
    await ann.end_session()
    await let_the_cards_go(evening)

    await ann.run("narrate", text="It holds")
    await ann.press("Replace")

    assert "It holds" in told.text
    await check_channel(evening)


async def test_only_the_other_uses_of_a_result_expire(evening, table):
    ann, bo, _ = table
    failure = await ann.roll()
    behind = await ann.more(failure)
    await won(ann)
    assert "can still be narrated" in (await ann.press("Deadly", behind)).refusal
    assert "Deadly" not in (await bo.more(failure)).buttons
    assert (await bo.fill("Narrate", failure, text="Late")).public


async def test_undoing_a_sessions_end_keeps_what_was_told_since(table):
    ann, bo, _ = table
    failure = await ann.roll()
    await ann.end_session()
    await bo.fill("Narrate", failure, text="It falls")
    await ann.press("Undo", (await ann.run("undo")).card)
    assert "Told by Bo" in failure.text
    assert "Deadly" in (await ann.more(failure)).buttons


async def test_the_snapshot_does_not_grow_with_untold_results(evening, table):
    ann, bo, cy = table
    await ann.run("game settings", wait="1 day")
    for player in (bo, cy):
        await player.run("game away")
    for _ in range(limits.OWED + 4):
        await ann.run("declare", gamble=0)
        await ann.run("cast")
    assert len((await evening.table()).game.results) == limits.OWED + 1


async def test_a_monologue_cut_short_is_left_out_until_it_is_rewritten(table):
    ann, bo, cy = table
    result = await won(ann)
    told = (await ann.fill("Narrate", text="And I am queen")).card
    await bo.press_behind("End Monologue", result)
    await cy.press("End Monologue", result)

    assert "queen" not in told.text + await ann.book() + (await ann.run("session recap")).text
    form = await ann.press("Edit", told)
    assert form.form["text"]["value"] == "And I am queen"
    await ann.submit(form, text="The bridge holds")
    assert "The bridge holds" in told.text
    assert "The bridge holds" in await ann.book()


async def test_a_monologue_is_passed_on(table):
    ann, bo, cy = table
    result = await won(ann)
    assert "Pass it on" not in (await bo.more(result)).buttons

    await ann.press_behind("Pass it on", result)
    await ann.choose("Pass it on", "Cy")

    assert "passed on to **Cy**" in result.text
    assert "belongs to Cy" in (await ann.press("Narrate", result)).refusal
    await cy.run("narrate", text="She holds it")
    assert "Monologue of Victory, by Cy" in await ann.book()


async def test_anyone_may_tell_what_its_narrator_left_behind(table):
    ann, bo, _ = table
    result = await won(bo)
    await bo.run("leave")
    assert (await ann.fill("Narrate", result, text="He held it")).public


async def test_by_post_an_owed_telling_shows_and_gets_one_reminder(evening, table):
    ann, bo, cy = table
    await ann.run("game settings", wait="1 day")
    await ann.roll(want="hold the bridge")
    await won(ann, "go on")
    await ann.run("narrate", text="Onward")
    seen = len(evening.messages())

    for _ in range(3):
        await evening.wait(DAY)

    (reminder,) = evening.messages()[seen:]
    assert (reminder.pinged, "reminder" in reminder.text) == ({"Bo"}, True)
    assert "Bo is to narrate Vega’s roll" in (await cy.run("table")).public[0].text
    assert "Narrate Vega’s roll" in (await bo.run("help")).text
    await bo.fill("Narrate", reminder, text="It falls")
    assert "is to narrate" not in (await cy.run("table")).public[0].text
    assert reminder.buttons == []


async def test_a_live_table_is_not_asked_for_what_it_told_aloud(evening, table):
    ann, _, _ = table
    await ann.roll()
    seen = len(evening.messages())
    await evening.wait(3 * DAY)
    assert len(evening.messages()) == seen
    assert "is to narrate" not in (await ann.run("table")).public[0].text


async def test_a_narration_is_under_its_characters_name_and_portrait(table):
    ann, _, _ = table
    await ann.submit(await ann.run("character edit"), portrait="https://example.org/vega.png")
    await ann.confirm("Accept death", await ann.go_to_the_door(await ann.roll()))
    told = (await ann.fill("Narrate", text="*She kneels.* ||something gory||")).card
    assert told.raw.startswith("**Vega**")
    assert told.raw.endswith("\n*She kneels.* ||something gory||")
    assert [part["media"]["url"] for part in told.parts if "media" in part] == [
        "https://example.org/vega.png"
    ]


async def test_four_thousand_characters_are_all_shown_and_a_spoiler_stays_hidden(table):
    ann, _, _ = table
    await won(ann)
    text = ("||" + "gore " * 800)[: limits.NARRATION - 5] + "END||"
    first = (await ann.run("narrate", text=text)).card
    second = (await ann.press("Next", first)).card
    pages = [
        next(p["content"] for p in m.parts if "gore" in p.get("content", ""))
        for m in (first, second)
    ]
    assert all(page.startswith("||") and page.endswith("||") for page in pages)
    assert "".join(pages).count("gore") == text.count("gore")
    assert "END" in pages[1]


async def test_narrate_is_green_only_until_the_result_is_told(table):
    ann, _, _ = table
    result = await ann.roll(1, gamble=1)

    def is_green():
        return next(part["style"] for part in result.parts if part.get("label") == "Narrate") == 3

    assert is_green()
    await ann.fill("Narrate", result, text="The bridge holds.")
    assert not is_green()
