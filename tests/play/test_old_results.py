"""Results that play has moved on from: passed on, told late, or still untold."""

from tests.evening import verb
from tests.truth import check_channel


async def test_an_old_result_that_is_passed_on_at_a_live_table_is_asked_for(evening, table):
    ann, bo, cy = table
    board = (await ann.run("table")).card
    old = await ann.roll(1, gamble=1)
    await ann.roll(1, gamble=1)
    await evening.wait(30)
    question = (await ann.press_behind(verb("ask_pass_on"), old)).card
    await ann.choose(verb("pass_on"), "Cy", question)
    await bo.roll(1, gamble=1)

    assert "passed on to **Cy**" in old.text
    assert "Cy is to narrate Vega’s roll." in board.text
    assert "Narrate Vega’s roll" in (await cy.run("help")).text

    await ann.end_session()
    assert "is to narrate" not in board.text
    await check_channel(evening)


async def test_a_late_telling_names_its_roll_and_goes_on_linking_to_it(evening, table):
    ann, bo, _ = table
    old = await ann.roll(1, gamble=1, want="hold the bridge")
    await ann.end_session()
    await evening.wait(30)
    await evening.restart()
    tonights = await bo.roll(1, gamble=1)
    on_time = (await bo.fill(verb("narrate"), tonights, text="He rides.")).card

    late = (await ann.fill(verb("narrate"), old, text="It held.")).card

    def check():
        assert "An earlier roll, in session 1 · hold the bridge" in late.text
        assert f"/{old.id})" in late.text
        assert "earlier" not in on_time.text

    check()
    await bo.roll()
    await evening.wait(30)
    check()
    await ann.fill(verb("narrate"), late, text="It held, barely.")
    await bo.fill(verb("narrate"), on_time, text="He rides on.")
    check()


async def test_the_end_of_a_session_counts_every_untold_result(table):
    ann, _, _ = table
    results = [await ann.roll(1, gamble=n % 2, trait="Driven by love") for n in range(6)]
    assert "that can wait: 6 results." in (await ann.run("session end")).text

    await ann.end_session()
    await ann.fill(verb("narrate"), results[0], text="It held.")
    await ann.run("undo")
    await ann.press(verb("surely_undo"))
    assert "that can wait: 5 results." in (await ann.run("session end")).text
