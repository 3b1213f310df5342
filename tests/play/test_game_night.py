"""Calling on a player, the roll call, those who vanish, and campaigns begun elsewhere."""

import pytest

DAY = 24 * 3600
SIX_TRAITS = "\n".join(f"Trait {letter} +{bonus}" for bonus, letter in enumerate("ABCDEF"))


async def test_anyone_calls_on_another_whose_form_comes_filled_in(table):
    ann, bo, cy = table
    await ann.run("game settings", pings="always")
    (call,) = (await ann.run("declare", player=bo, want="cross the ice", avoid="a soaking")).public
    assert call.pinged == {"Bo"}
    assert "That call is for Bo" in (await cy.press("Declare", call)).refusal
    assert "calls on you" in (await bo.run("help")).text

    card = (await bo.fill("Declare", call, gamble="Gamble 2")).card

    assert "**Altair wants:** cross the ice\n**Avoid:** a soaking" in card.text
    assert call.buttons == []
    assert "has a roll open" in (await ann.run("declare", player=bo)).refusal


async def test_a_gm_calls_for_a_roll_and_its_player_may_let_it_pass(evening):
    gil, bo = evening.person("Gil"), evening.person("Bo")
    await gil.run("start", rules="pool")
    await bo.create("Vega", "Sword +1")
    assert "theirs to choose" in (await gil.run("declare", player=bo, gamble=3)).refusal
    (call,) = (await gil.run("declare", player=bo, want="dodge")).public
    await bo.press("Not now", call)
    assert call.buttons == []


async def test_a_night_begins_with_previously_the_nemeses_and_a_roll_call(evening, table):
    ann, bo, cy = table
    await ann.run("nemesis add", name="Hrim")
    await ann.roll(want="hold the bridge")
    await ann.end_session()
    await evening.wait(7 * DAY)

    previously, roll_call, ping = (await ann.run("session start")).public

    assert "hold the bridge" in previously.text
    assert "**At large:** Hrim +1" in roll_call.text
    assert ping.pinged == {"Bo", "Cy"}
    await bo.press("I'm here", roll_call)
    assert "Ann and Bo\n⏳ Cy to answer" in roll_call.text
    assert "’s scene" in (await bo.press("Begin", roll_call)).card.text
    assert "begins, with Ann and Bo" in roll_call.text
    assert "⏳ Bo to vote" in (await ann.run("declare", gamble=1)).card.text
    await cy.press("Lend")
    assert "away" not in (await cy.run("table")).public[0].text


async def test_a_roll_call_that_nobody_closes_holds_nothing_up(table):
    ann, _, _ = table
    roll_call = (await ann.run("session start")).card
    await ann.roll()
    assert roll_call.buttons == []


async def test_the_host_marks_anyone_away(table):
    ann, bo, cy = table
    assert "or the host" in (await bo.run("game away", player=cy)).refusal
    card = (await ann.run("table")).public[0]
    assert "Ann marks Cy away" in (await ann.choose_behind("Mark away", "Cy", card)).text


async def test_by_post_a_roller_who_vanishes_is_reminded_and_can_then_be_marked_away(
    evening, table
):
    ann, bo, cy = table
    await ann.run("game settings", wait="1 day")
    card = (await cy.run("declare", gamble=1)).card
    for voter in (ann, bo):
        await voter.press("Lend", card)
    assert "Mark away" not in (await bo.more(card)).buttons
    seen = len(evening.messages())

    for _ in range(3):
        await evening.wait(DAY)

    (reminder,) = evening.messages()[seen:]
    assert (reminder.pinged, "reminder" in reminder.text) == ({"Cy"}, True)
    await bo.press_behind("Mark away", card)
    assert "withdrawn" in card.text
    assert await cy.pool() == 4


async def test_a_paper_character_comes_over_in_one_form(evening):
    ann, bo, cy = (evening.person(name) for name in ("Ann", "Bo", "Cy"))
    await ann.run("start", session=12)
    form = await bo.run("character bring")
    papers = (
        await bo.submit(
            form, name="Vega", traits=SIX_TRAITS, pool="31 dice", nemeses="Nemeses:\nHrim +5\nFrost"
        )
    ).card
    assert "Only the host" in (await bo.press("Approve", papers)).refusal
    assert "Approve or decline Vega" in (await ann.run("help")).text

    assert "Brought in from paper" in (await ann.press("Approve", papers)).public[0].text

    sheet = (await bo.run("sheet")).text
    assert all(fact in sheet for fact in ("Pool: 31", "Trait F **+5**", "Hrim +5", "Frost +1"))
    await cy.submit(await cy.run("character bring"), name="Deneb", pool="0", nemeses="hrim +4")
    assert "listed here already, at +5" in evening.messages()[-1].text
    await ann.press("Approve")
    assert "Hrim +5" in (await cy.run("sheet")).text
    book = await ann.book()
    assert "## Session 12" in book
    assert "Vega is brought in from play on paper, with 31 dice" in book


async def test_the_host_approves_only_what_was_shown(table):
    ann, _, _ = table
    di = ann.evening.person("Di")
    first = (await di.submit(await di.run("character bring"), name="Mira", pool="5")).card
    approve = first.custom_id("Approve")
    await di.submit(await di.run("character bring"), pool="500")
    assert (await ann.press_as_it_was(approve, first)).refusal
    await ann.press("Decline")
    assert "no character" in (await di.run("sheet")).refusal


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"pool": "lots"}, "not a whole number"),
        ({"pool": "1000"}, "0 to 999"),
        ({"nemeses": "Hrim +100"}, "1 to 99"),
        ({"nemeses": "Hrim 5"}, "can’t tell the Bonus"),
        ({"name": "vega"}, "already a character"),
    ],
)
async def test_bad_papers_are_refused_with_their_text_kept(table, typed, cause):
    di = table[0].evening.person("Di")
    answer = await di.submit(
        await di.run("character bring"), **{"name": "Mira", "pool": "5", "story": "Long"} | typed
    )
    assert cause in answer.refusal
    assert (await di.press("Back to the form")).form["story"]["value"] == "Long"


async def test_after_an_import_a_gm_claims_their_seat_and_can_be_forgotten(evening):
    gil, bo, di = (evening.person(name) for name in ("Gil", "Bo", "Di"))
    await gil.run("start", rules="pool")
    await di.run("join")
    await di.run("session note", text="Di was here")
    await di.run("leave")
    await bo.create("Vega", "Sword +1")
    await bo.roll()
    await gil.run("narrate", text="The GM’s own words")
    (export,) = (await gil.run("game export")).card.files.values()
    await gil.run("game delete")
    await gil.press("Delete game")

    welcome = (await gil.run("game import", file=("game.json", export))).card

    assert "claim your character, or your seat" in welcome.text
    assert welcome.options("Claim your character or seat") == ["Vega", "Di", "Gil"]
    assert (await gil.run("game stats")).text.count("**Gil**") <= 1
    for player, seat in ((gil, "Gil"), (di, "Di"), (bo, "Vega")):
        await player.claim(seat)
    assert [(await gil.run("game stats")).text.count(f"**{name}**") for name in ("Gil", "Bo")] == [
        1,
        1,
    ]
    for player in (gil, di):
        await player.run("privacy")
        await player.press("Forget me")
        await player.press("Forget me")
    book = await bo.book()
    assert [words for words in ("own words", "Di was") if words in book] == []


async def test_begin_asks_first_if_it_would_take_open_play_off_the_table(table):
    ann, bo, cy = table
    await ann.run("nemesis add", name="Hrim", bonus=3)
    await cy.set_pool(4)
    assert (await cy.run("nemesis cross-off", name="Hrim", dice=2)).changed_a_game
    conflict = (await cy.run("declare", want="cross")).card
    roll_call = (await bo.run("session start")).card

    asked = await bo.press("Begin", roll_call)

    assert "Mark Ann and Cy away?\nThe open conflict of Cy is withdrawn" in asked.refusal
    assert "pledges of Cy are handed back" in asked.refusal
    await ann.press("Lend", conflict)
    await bo.press("Begin", asked.card)
    assert "withdrawn" in conflict.text
    assert "begins, with Ann and Bo" in roll_call.text


async def test_so_does_the_host_who_marks_a_roller_away(table):
    ann, bo, _ = table
    conflict = (await bo.run("declare", want="cross")).card
    asked = await ann.run("game away", player=bo)
    assert "conflict of Bo is withdrawn" in asked.refusal
    await ann.press("Mark away", asked.card)
    assert "withdrawn" in conflict.text


async def test_a_call_for_a_roll_that_is_shown_again_is_not_said_to_be_over(table):
    ann, bo, _ = table
    (call,) = (await ann.run("declare", player=bo)).public
    await ann.run("table")
    assert "This card has moved" in call.text


async def test_whoever_waits_for_approval_is_told_so_and_offered_no_other(evening, table):
    di = evening.person("Di")
    brought = await di.submit(await di.run("character bring"), name="Mira", pool="3")
    assert not any("Ready-made" in message.buttons for message in brought.messages)
    for command in ("help", "sheet", "character pick", "declare"):
        assert "Mira waits for the host’s approval" in (await di.run(command)).refusal
    assert "waits for Ann" in (await di.run("game list")).text


async def test_a_declined_character_is_in_its_players_next_form(evening, table):
    di, typed = evening.person("Di"), {"name": "Mira", "story": "She fell.", "pool": "30"}
    card = (await di.submit(await di.run("character bring"), **typed)).card
    await table[0].press("Decline", card)
    assert "character bring" in card.text
    form = (await di.run("character bring")).form
    assert {name: form[name]["value"] for name in typed} == typed


async def test_someone_with_no_character_leaves_under_their_name(evening, table):
    di = evening.person("Di")
    await di.run("join")
    assert (await di.run("leave")).text == "Di leaves the game."


async def test_new_conflict_asks_a_gm_whom_to_call_on(evening):
    gil, bo = evening.person("Gil"), evening.person("Bo")
    await gil.run("start", rules="pool")
    table = (await gil.run("table")).public[0]
    assert "nobody to call on" in (await gil.press("New conflict", table)).refusal
    await bo.create("Vega", "Sword +1")
    (call,) = (await gil.fill("New conflict", table, player="Vega", want="dodge")).public
    assert "Gil calls on **Vega** for a roll.\n**Want:** dodge" in call.text


async def test_an_answer_on_a_ping_leaves_its_mentions(table):
    ann, bo, _ = table
    await ann.run("game settings", wait="24 hours")
    ping = (await ann.run("session start")).public[-1]
    await bo.press("I'm here", ping)
    assert ping.pinged == {"Bo", "Cy"}


async def test_previously_shows_where_the_story_stopped(evening, table):
    ann = table[0]
    for number, roller in enumerate(table * 3):
        result = await roller.roll(1, gamble=1, want=f"win roll {number} of the night")
        await roller.fill("Narrate", result, text="The snow closes over the sound. " * 4)
    await ann.run("session note", text="Who lit the lantern?", loose_end=True)
    await ann.end_session()

    previously = (await ann.run("session start")).public[0]

    assert "win roll 8" in previously.text
    assert "**Loose ends**" in previously.text
    assert "win roll 0" not in previously.text
    assert "win roll 0" in (await ann.press("From the start", previously)).text
