"""Scenes, notes, write-ups and loose ends, in recaps and in the book."""

import io
import zipfile

from bot.cogs.dealing import shuffler


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


async def bargained(roller, lender, terms):
    card = (await roller.run("declare", want="cross the ice")).card
    await lender.fill("Bargain", card, terms=terms)
    await roller.press("Take offer", card)
    await roller.evening.wait(120)
    return (await roller.press("Cast", card)).card


async def test_threads_and_scenes_are_told_one_by_one(evening, table):
    ann, bo, _ = table
    bridge = await evening.thread("On the bridge")
    await ann.run("session scene", title="The thaw")
    await ann.roll(want="one")
    await bo.at(bridge).roll(want="two")
    await ann.roll(want="three")
    await bo.at(bridge).run("declare", want="four")
    await evening.wait(120)
    await bo.run("cast")
    await ann.run("session scene", title="Nightfall")
    await ann.roll(want="five")

    order = ("The thaw", "one", "three", "On the bridge", "two", "four", "Nightfall", "five")
    recap = await ann.every_page((await ann.run("session recap")).card)
    assert in_order(recap, *order)
    assert in_order((await ann.book()).partition("## Session 1")[2], *order)
    assert "🎬 **Nightfall**" in (await ann.run("table")).public[0].text


async def test_a_voice_night_is_noted_and_written_up_with_no_public_word(evening, table):
    ann, bo, cy = table
    result = await ann.roll(want="hold the bridge")
    quiet = [
        await bo.fill_behind("Note", result, text="The **mare** bolted"),
        await cy.run("session note", text="Snow all night"),
    ]
    await ann.run("session end")
    quiet.append(await ann.fill("Write it up", title="The bridge", summary="We *nearly* held it."))

    assert [answer.public for answer in quiet] == [[], [], []]
    assert "Bo: The **mare** bolted" in result.text
    assert "1 result is untold" in quiet[-1].text
    await ann.choose("Narrate or note", "❄️ Failure")
    await ann.fill("Note", text="And so did Bo")
    recap = (await cy.run("session recap")).text
    assert in_order(recap, "The bridge", "We *nearly* held it.", "by Ann", "**mare**", "Snow all")
    book = await cy.book()
    assert in_order(
        book, "## Session 1: The bridge", "*nearly*", "**mare**", "so did Bo", "Snow all"
    )


async def test_a_past_session_is_written_up_later_and_edits_keep_the_rest(table):
    ann, bo, _ = table
    await ann.roll()
    recap = (await ann.end_session()).card
    await ann.roll()
    await ann.fill("Write it up", recap, summary="Ann’s words")
    await bo.fill("Write it up", recap, title="Bo’s title")

    assert in_order(
        (await bo.run("session recap", session=1)).text, "Bo’s title", "Ann’s words", "by Ann"
    )
    assert "Ann’s words" not in (await bo.run("session recap", session=2)).text


async def test_a_recap_leads_with_prose_in_excerpts_and_folds_the_bookkeeping(table):
    ann, bo, _ = table
    for number in range(6):
        await bo.run("trait add", name=f"Trick {number}", bonus=0)
    await ann.roll(1, gamble=1)
    await ann.run("narrate", text="||" + "She holds it. " * 100 + "||")

    recap = await ann.every_page((await ann.run("session recap")).card)

    assert in_order(
        recap, "||She holds it.", "…||", "told by Ann", "Trick 5", "more, in the chronicle"
    )
    assert recap.count("She holds") < 15
    assert "Trick 0" not in recap


async def test_the_first_page_has_each_write_up_whole_the_last_roll_and_what_is_open(table):
    ann, bo, cy = table
    for player in table:
        result = await player.roll(1, gamble=1, want=f"deed of {player.actor.name} " * 15)
        await player.fill("Narrate", result, text="It goes on and on. " * 50)
        await cy.fill_behind("Note", result, text="So it was. " * 25)
        await cy.run("session note", text=f"Who paid {player.actor.name}?", loose_end=True)
    recap = (await ann.run("session recap")).card
    remembered = {ann: "The bridge held. " * 27 + "It held on.", bo: "The mare bolted."}
    for player, words in remembered.items():
        await player.fill("Write it up", recap, summary=words)
    await ann.end_session()

    first = (await ann.run("session recap")).card
    assert len(remembered[ann]) == 470
    assert in_order(first.text, *remembered.values(), "story stopped", "of Cy", "**Loose ends**")
    assert "Page 1 of 2" in first.text
    assert "Write it up" in first.buttons
    assert in_order((await ann.press("Next", first)).text, "of Ann", "of Bo")
    assert in_order(await ann.book(), "## Session 1", *remembered.values(), "enter the story")


async def test_write_ups_too_long_for_one_message_are_whole_on_the_next_pages(table):
    ann, bo, _ = table
    await ann.roll(want="hold the bridge")
    recap = (await ann.run("session recap")).card
    await ann.fill("Write it up", recap, summary="雪" * 4000)
    await bo.fill("Write it up", recap, summary="The mare bolted.")

    first = (await ann.run("session recap")).card
    assert in_order(first.text, "The mare bolted.", "hold the bridge")
    assert (await ann.every_page(first)).count("雪") == 4000


async def test_the_top_up_is_last_when_play_was_in_a_thread(evening, table):
    ann, bo, _ = table
    await ann.at(await evening.thread("On the bridge")).roll(1, gamble=3, want="hold it")
    await bo.run("session note", text="Back at camp")
    await ann.end_session()
    for form in ("markdown", "html"):
        order = ("enter the story", "On the bridge", "hold it", "Back at camp", "topped up")
        assert in_order(await ann.book(form), *order)


async def test_a_game_that_is_ended_between_sessions_ends_with_the_last_one_played(table):
    ann, _, _ = table
    await ann.roll(want="hold the bridge")
    await ann.end_session()
    await ann.run("game end")
    await ann.press("End game")

    book = await ann.book()
    assert in_order(book, "## Session 1", "hold the bridge", "Here the story ends.")
    assert "Session 2" not in book
    assert "hold the bridge" in (await ann.run("session recap")).text


async def test_a_recap_has_the_loose_ends_that_were_open_at_its_sessions_end(table):
    ann, bo, _ = table
    await bargained(ann, bo, "the mare is lost")
    await ann.end_session()
    await ann.press("Loose ends", (await ann.run("session recap")).card)
    await ann.press("Resolve")
    await ann.run("session note", text="Who rang?", loose_end=True)
    await ann.roll()
    await ann.end_session()
    await ann.run("session note", text="Who paid?", loose_end=True)

    recaps = [(await ann.run("session recap", session=n)).card.text for n in (1, 2, 3)]
    assert [recap.partition("**Loose ends**\n")[2].splitlines() for recap in recaps] == [
        ["🤝 Vega: the mare is lost"],
        ["🧵 Who rang?"],
        ["🧵 Who rang?", "🧵 Who paid?"],
    ]


async def test_a_recap_has_four_notes_on_a_result_and_counts_any_more(table):
    ann, bo, _ = table
    result, notes = await ann.roll(), [f"Remark {number}" for number in range(5)]
    for note in notes[:4]:
        await bo.fill_behind("Note", result, text=note)
    assert in_order((await ann.run("session recap")).text, *notes[:4])

    await bo.fill_behind("Note", result, text=notes[4])
    assert in_order((await ann.run("session recap")).text, *notes[1:], "📝 1 more note")
    assert in_order(await ann.book(), *notes)


async def test_previously_begins_with_the_readers_own_character(table):
    ann, bo, cy = table
    await ann.roll(want="hold the bridge")
    await bo.roll(want="cross the ice")
    await cy.run("declare", want="find the traitor")

    answer = await bo.press_behind("Previously…", (await bo.run("table")).public[0])

    assert in_order(
        answer.refusal, "You are Altair", "cross the ice", "Vote on Deneb", "hold the bridge"
    )


async def test_why_a_trait_changed_is_in_the_book_and_its_characters_arc(table):
    ann, _, _ = table
    await ann.run("trait lower", name="Starlight", bonus=0, why="She left it in the river")
    arc = (await ann.book()).partition("## The arc of Vega")[2].partition("## The arc")[0]
    assert "gives up the Trait “Starlight sword”. Why: She left it in the river" in arc


async def another_until(words, player, card):
    for _ in range(60):
        if words in card.text:
            return card
        card = (await player.press("Another", card)).card
    raise AssertionError(f"no prompt had {words}")


async def test_loose_ends_stay_open_over_sessions_until_they_are_tied_off(evening, table):
    ann, bo, cy = table
    await bargained(ann, bo, "the mare is lost")
    shuffler.seed(1)
    twist = (await bo.press_behind("Complication", evening.messages()[-1])).card
    assert "Resolve" in (await another_until("the mare is lost", bo, twist)).buttons
    await cy.run("session note", text="Who paid the *gatekeeper*?", loose_end=True)
    await ann.end_session()
    await ann.roll()
    await evening.restart()

    recap = (await ann.run("session recap")).card
    assert recap.text.endswith("🤝 Vega: the mare is lost\n🧵 Who paid the *gatekeeper*?")
    idea = await another_until("A loose end: “Who paid", cy, (await cy.run("inspire")).card)
    assert "Loose ends" in idea.buttons
    assert "gatekeeper" in (await ann.book()).partition("## Loose ends")[2]

    listed, twice = [(await player.press("Loose ends", recap)).card for player in (bo, cy)]
    tie_off = listed.controls[0]
    tied = await bo.observe(bo.actor.click(listed.handle, custom_id=tie_off))
    assert "Bo resolves a loose end: Who paid" in tied.public[0].text
    again = await cy.observe(cy.actor.click(twice.handle, custom_id=tie_off))
    assert "resolved already" in again.refusal
    await bo.press("Resolve", listed)
    assert "loose end" not in (await cy.run("inspire")).text.lower()
    assert "## Loose ends" not in await ann.book()


NEW_TEXTS = (
    "A thread",
    "A scene",
    "A note",
    "A post",
    "A proxy",
    "A title",
    "A summary",
    "A why",
    "A telling",
)


async def write_one_of_each(evening, player):
    thread = player.at(await evening.thread("A thread"))
    result = await thread.roll(1, gamble=1)
    await thread.fill("Narrate", result, text="A telling")
    await player.run("session scene", title="A scene")
    await player.run("session note", text="A note", loose_end=True)
    post = await evening.server.create_webhook(evening.channel).send("A post", username="A proxy")
    await player.use_post("Add to chronicle", post)
    await player.press("Keep it")
    await player.run("trait add", name="Odd", why="A why")
    await player.run("session end")
    await player.fill("Write it up", title="A title", summary="A summary")
    await player.run("session recap")
    await player.press("Loose ends", await player.last_page())
    await player.press("Resolve")


async def test_every_new_text_is_downloaded_and_forgotten(evening, table):
    ann, bo, _ = table
    await write_one_of_each(evening, bo)

    await bo.run("privacy")
    (download,) = (await bo.press("Download")).card.files.values()
    assert [text for text in NEW_TEXTS if text not in download.decode()] == []

    await bo.run("privacy")
    await bo.press("Forget me")
    await bo.press("Forget me")
    await evening.wait(60)
    stored = b"".join(
        file.read_bytes() for file in evening.database.parent.glob("*.db*") if file.is_file()
    )
    book = await ann.book()
    assert [text for text in NEW_TEXTS if text.encode() in stored or text in book] == []


async def test_every_new_text_is_exported_and_its_teller_can_still_correct_it(evening, table):
    ann, bo, _ = table
    await write_one_of_each(evening, bo)
    (export,) = (await ann.run("game export")).card.files.values()
    elsewhere = evening.server.create_text_channel("elsewhere")
    ann, bo = ann.at(elsewhere), bo.at(elsewhere)
    await ann.run("game import", file=("game.json", export))
    await bo.claim("Altair")

    with zipfile.ZipFile(io.BytesIO(await ann.book("epub"))) as epub:
        book = b"".join(map(epub.read, epub.namelist()))
    assert [text for text in NEW_TEXTS if text.encode() not in book] == []
    await bo.run("narrate", text="A better telling")
    await bo.press("Replace")
    assert "A better telling" in await ann.book()
