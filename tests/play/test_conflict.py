"""A conflict, from the declaration to the narration, played with commands and buttons."""

import pytest


async def declare(ann, **options):
    defaults = {"want": "hold the bridge", "avoid": "lose the lantern", "trait": "driven"}
    return (await ann.run("declare", **defaults | options)).card


@pytest.mark.parametrize(
    ("faces", "heading", "pool"), [((4, 6, 1), "Victory", 2), ((4, 6, 2), "Failure", 5)]
)
async def test_the_published_roll(evening, table, faces, heading, pool):
    ann, bo, cy = table
    card = await declare(ann)
    await bo.press("Lend")
    await cy.press("Lend")
    await ann.choose("Gamble", "Gamble 2")
    assert "**6 dice** · 67% to win" in card.text
    assert "Pool is **4**: 2 after a win, 5 after a failure" in (await ann.more(card)).text

    evening.dice.will_show(*faces)
    result = (await ann.press("Cast")).card

    assert heading in result.text.splitlines()[0]
    assert "**6 dice**" in result.text
    assert f"4 → {pool}" in result.text
    assert await ann.pool() == pool
    assert card.buttons == []
    assert card.menus == {}


async def test_the_result_groups_the_dice_and_marks_each_one(evening, table):
    ann, bo, cy = table
    await declare(ann, gamble=1)
    await bo.press("Lend")
    await cy.press("Accept")
    evening.dice.will_show(4, 1, 6, 1)
    result = (await ann.press("Cast")).card
    assert ":trait_die_4::trait_die_1:\u2002:lent_die_6:\u2002:gambled_die_1:" in result.text
    assert "Ann has a **Monologue of Victory**" in result.text
    assert not result.called


async def test_the_chances_with_one_to_ten_dice(evening):
    ann = evening.person("Ann")
    published = [16.67, 30.56, 42.13, 51.77, 59.81, 66.51, 72.09, 76.74, 80.62, 83.85]
    whole_table = (await ann.run("odds")).text
    for dice, chance in enumerate(published, start=1):
        assert f"**{chance}%**" in (await ann.run("odds", dice=dice)).text
        assert f"{dice} {'die' if dice == 1 else 'dice'}: **{chance}%**" in whole_table
    assert "over 99.99%" in (await ann.run("odds", dice=100)).text
    assert "0 to 100" in (await ann.run("odds", dice=10**9)).refusal


async def test_one_card_is_edited_in_place_and_pings_the_voters_once(table):
    ann, bo, cy = table
    await ann.run("game settings", pings="always")
    card = await declare(ann)
    assert card.called == {"Bo", "Cy"}
    assert "Bo and Cy to vote" in card.text
    assert "<t:" in card.text
    assert card.options("Gamble")[0] == "Gamble 0 of 4 · 31%"
    assert len(card.options("Gamble")) == 5

    assert (await bo.press("Lend", card)).messages == []
    assert (await cy.press("Accept", card)).messages == []
    assert "Bo lends" in card.text
    assert "Ann can cast now" in card.text
    assert "Nudge" not in (await ann.more(card)).buttons


async def test_a_conflict_needs_no_command_and_no_typing(table):
    ann, _, _ = table
    card = (await ann.fill("New conflict", trait="Winter", gamble="Gamble 1")).card
    assert "Vega calls for a roll" in card.text
    assert "Winter's oath +3 · 1 gambled" in card.text


async def test_casting_early_says_who_is_waited_for(evening, table):
    ann, bo, _ = table
    await declare(ann)
    await bo.press("Lend")
    assert "Still waiting for Cy" in (await ann.press("Cast")).refusal
    await evening.wait(119)
    assert "1 second" in (await ann.run("cast")).refusal
    await evening.wait(1)
    assert "**3 dice**" in (await ann.run("cast")).text


async def test_two_vetoes_stop_the_roll_and_one_only_withholds_a_die(table):
    ann, bo, cy = table
    card = await declare(ann)
    cast = card.custom_id("Cast")
    await bo.press("Veto")
    await cy.press("Veto")
    assert "**Vetoed.**" in card.text
    assert card.buttons[3:] == ["Revise", "Bargain", "More"]
    assert "vetoed" in (await ann.press_as_it_was(cast, card)).refusal

    await cy.press("Lend")
    assert "**3 dice**" in (await ann.press("Cast")).text


async def test_one_veto_is_enough_where_there_is_one_other(table):
    ann, bo, cy = table
    await cy.run("game away")
    card = await declare(ann)
    await bo.press("Veto")
    assert "**Vetoed.**" in card.text


async def test_withdrawing_moves_no_dice(table):
    ann, _, _ = table
    card = await declare(ann, gamble=3)
    await ann.press_behind("Withdraw", card)
    assert "is withdrawn" in card.text
    assert card.buttons == []
    assert "in use" not in (await ann.run("sheet")).text
    assert await ann.pool() == 4


async def test_a_taken_offer_joins_the_intention_and_its_author_lends(table):
    ann, bo, cy = table
    card = await declare(ann)
    await cy.press("Accept")
    await bo.fill("Bargain", terms="the mare is lost either way")
    await bo.press("Veto")
    assert "Bo vetoes" in card.text
    assert "💬 Bo offers: the mare is lost either way" in card.text
    assert "for the roller" in (await cy.press("Take offer")).refusal

    await ann.press("Take offer")

    assert "Bo lends" in card.text
    assert "Cy accepts" in card.text
    assert "🤝 the mare is lost either way" in (await ann.press("Cast")).text


async def test_each_offer_has_its_own_button(table):
    ann, bo, cy = table
    card = await declare(ann)
    await bo.fill("Bargain", terms="only until dawn")
    await cy.fill("Bargain", terms="you are seen")
    assert "**2** · Cy offers: you are seen" in card.text
    await ann.press("Take offer 2", card)
    assert "🤝 you are seen" in card.text
    assert "offers: only until dawn" in card.text


async def test_revising_clears_votes_tells_the_others_and_restarts_the_wait(evening, table):
    ann, bo, cy = table
    card = await declare(ann, gamble=2)
    await ann.run("game settings", pings="always")
    await bo.press("Lend")
    await cy.fill("Bargain", terms="you are seen")
    await evening.wait(100)

    revised = await ann.fill_behind("Revise", card, trait="Winter")

    assert revised.pinged == {"Bo", "Cy"}
    assert "Winter's oath +3 · 2 gambled" in card.text
    assert "offers: you are seen" in card.text
    await evening.wait(100)
    assert "Still waiting for Bo and Cy" in (await ann.press("Cast")).refusal
    await cy.press("Accept")
    assert "you are seen" not in card.text


async def test_a_nudge_pings_those_waited_for_once(table):
    ann, bo, _ = table
    card = await declare(ann)
    await bo.press("Lend")
    assert (await ann.press_behind("Nudge", card)).pinged == {"Cy"}
    assert "Nudge" not in (await ann.more(card)).buttons


async def test_each_side_has_its_own_buttons(table):
    ann, bo, _ = table
    card = await declare(ann)
    assert "your own roll" in (await ann.press("Lend")).refusal
    assert "for the roller, Ann" in (await bo.press("Cast")).refusal
    hers, his = await ann.more(card), await bo.more(card)
    for label in ("Revise", "Withdraw", "Nudge"):
        assert label not in his.buttons
        answer = await bo.press_as_it_was(hers.custom_id(label), his)
        assert "for the roller, Ann" in answer.refusal
    assert "for the roller" in (await bo.choose("Gamble", "Gamble 1")).refusal


async def test_a_gamble_beyond_the_pool_names_the_range(table):
    ann, _, _ = table
    await declare(ann)
    refusal = (await ann.run("gamble", dice=5)).refusal
    assert "You have 4 dice. You can gamble 0 to 4." in refusal


async def test_several_conflicts_are_open_at_once(table):
    ann, bo, cy = table
    anns, bos = await declare(ann), await declare(bo)
    assert "already have a conflict" in (await ann.run("declare", want="more")).refusal
    assert "Ann and Bo each have" in (await cy.run("vote", choice="lend")).refusal

    receipt = await cy.run("vote", choice="lend", player=bo)
    await ann.run("vote", choice="veto")

    assert "Cy lends a die" in receipt.public[0].text
    assert "Cy lends" in bos.text
    assert "Ann vetoes" in bos.text
    assert "Cy to vote" in anns.text


async def test_failures_are_narrated_in_turn(table):
    ann, bo, _ = table
    await ann.run("game settings", pings="always")
    named = [(await roller.roll()).called for roller in (ann, ann, bo, ann)]
    assert named == [{"Bo"}, {"Cy"}, {"Ann"}, {"Bo"}]


async def test_any_of_the_others_may_take_over_a_failure(table):
    ann, bo, cy = table
    result = await ann.roll()
    assert "Bo was named" in (await ann.press("Narrate")).refusal

    told = (await cy.fill("Narrate", text="The ice gives way.")).card

    assert "The ice gives way." in told.text
    assert "Told by Cy" in result.text
    assert "Cy has already narrated" in (await bo.run("narrate", text="No.")).refusal


async def test_a_narration_is_edited_in_place(table):
    ann, bo, _ = table
    await ann.roll(1, gamble=1)
    assert "belongs to Ann" in (await bo.press("Narrate")).refusal
    told = (await ann.run("narrate", text="The bridge holds.")).card
    assert "Narrate" not in told.buttons

    form = await ann.run("narrate")
    assert form.form["text"]["value"] == "The bridge holds."
    await ann.submit(form, text="The bridge holds, barely.")
    assert "The bridge holds, barely." in told.text


async def test_enough_of_the_others_end_a_monologue(table):
    ann, bo, cy = table
    result = await ann.roll(1, gamble=1)
    await bo.press_behind("End Monologue", result)
    assert "One more must agree" in result.text
    assert "already said so" in (await bo.press("End Monologue", result)).refusal
    await cy.press("End Monologue")
    assert "cut short" in result.text
    assert await ann.pool() == 3
    assert "A shorter one." in (await ann.run("narrate", text="A shorter one.")).card.text


async def test_a_monologue_can_be_traded_only_where_the_table_allows(table):
    ann, _, _ = table
    assert "Take a die" not in (await ann.roll(1, gamble=1)).buttons
    await ann.run("game settings", trade_monologue=True, pings="always")
    result = await ann.roll(1, gamble=2)

    traded = await ann.press("Take a die")

    assert traded.pinged == {"Bo"}
    assert "1 → 2" in result.text
    assert "Take a die" not in result.buttons


async def test_a_result_is_settled_at_the_characters_next_cast(table):
    ann, bo, _ = table
    first = await ann.roll(2, gamble=1)
    behind = await bo.more(first)
    await ann.roll()
    assert "cast again" in (await bo.press("Deadly", behind)).refusal
    assert first.buttons == ["Narrate", "More"]
    assert ":gambled_die_2:" in first.text


async def test_alone_there_is_no_vote_and_the_roller_narrates(evening):
    ann = evening.person("Ann")
    await ann.run("start")
    await ann.create("Vega")
    assert "Lend" not in (await declare(ann)).buttons
    assert "Ann narrates" in (await ann.press("Cast")).text


async def test_narrate_never_guesses_between_rewriting_and_an_untold_roll(table):
    ann, bo, cy = table
    await cy.run("game away")
    await ann.roll()
    await bo.roll(1, gamble=1)
    told = (await bo.run("narrate", text="My own victory.")).card
    asked = await bo.run("narrate", text="Ann’s failure.")
    assert "Which result is this for?\n> Ann’s failure." in asked.refusal
    assert "My own victory." in told.text


async def test_the_text_of_a_refused_command_comes_back_in_its_form(table):
    ann, _, _ = table
    assert "No Trait" in (await ann.run("declare", want="a long speech", trait="zzz")).refusal
    assert (await ann.press("Back to the form")).form["want"]["value"] == "a long speech"
    await ann.roll(1, gamble=1)
    assert "4,000 characters" in (await ann.run("narrate", text="x" * 4001)).refusal
    assert (await ann.press("Back to the form")).form["text"]["value"] == "x" * 4000
