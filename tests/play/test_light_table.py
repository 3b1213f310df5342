"""Slips that a thumb makes on a phone: each is asked about, understood or undone."""

import pytest


async def test_dying_takes_two_questions(table):
    ann, _, _ = table
    failure = await ann.roll()
    asked = await ann.press_behind("Deadly", failure)
    assert "Put Vega at death’s door?" in asked.refusal
    door = (await ann.press("Deadly", asked.card)).card

    asked = await ann.press("Accept death", door)
    assert "Let Vega die?" in asked.refusal
    assert "Nothing has changed" in (await ann.press("Cancel", asked.card)).refusal
    assert "Final roll" in door.buttons
    assert "last Monologue" in (await ann.confirm("Accept death", door)).public[0].text


async def test_the_question_at_a_sessions_end_names_all_that_it_costs(table):
    ann, bo, cy = table
    await ann.run("nemesis add", name="The Sun", bonus=2)
    await ann.run("nemesis cross-off", name="the sun", dice=2)
    await bo.run("nemesis add", name="Hrim")
    await bo.run("nemesis call", name="hrim")
    await cy.go_to_the_door(await cy.roll())
    await bo.roll(1, gamble=1)

    asked = await ann.run("session end")

    assert "not topped up: Deneb." in asked.refusal
    assert "The heirs of The Sun can no longer be named." in asked.refusal
    assert "The encounter with Hrim ends" in asked.refusal
    assert (
        "Still untold, though that can wait: Deneb (Failure) and Altair (Victory)." in asked.refusal
    )
    assert "No top-up at death’s door: Deneb." in (await ann.press("End session")).text


async def test_a_session_does_not_end_at_a_cost_that_its_question_did_not_name(table):
    ann, bo, _ = table
    await ann.roll(1, gamble=1)
    await ann.run("narrate", text="It holds.")
    question = (await ann.run("session end")).card
    assert question.text.endswith("Any Pool below 9 dice is topped up to 9.")
    await bo.roll()
    assert "out of date" in (await ann.press("End session", question)).refusal
    assert "Still untold, though that can wait: Altair" in question.text
    assert "Session 1 ends" in (await ann.press("End session", question)).text


@pytest.mark.parametrize("revised", [{"want": "burn the bridge"}, {"avoid": "be seen"}])
async def test_a_vetoer_never_lends_to_what_they_did_not_see(table, revised):
    ann, bo, cy = table
    card = (await ann.run("declare", want="cross")).card
    await cy.fill("Bargain", terms="the mare is lost")
    await ann.press("Take offer")
    await bo.fill("Bargain", terms="only until dawn")
    await bo.press("Veto")
    take = card.custom_id("Take offer")

    await ann.fill_behind("Revise", card, **revised)

    assert "dawn" not in card.text
    assert "mare" not in card.text
    assert "revised" in (await ann.press_as_it_was(take, card)).refusal
    assert "Bo and Cy to vote" in card.text


@pytest.mark.parametrize("vote", ["Accept", "Veto"])
async def test_a_bargain_goes_when_its_lender_takes_the_die_back(table, vote):
    ann, bo, _ = table
    card = (await ann.run("declare", want="cross")).card
    await bo.fill("Bargain", terms="the mare is lost")
    await ann.press("Take offer")
    assert "🤝 the mare is lost" in card.text
    await bo.press(vote)
    assert "mare" not in card.text
    assert "**0 dice**" in card.text


async def test_a_slip_is_undone_after_a_friends_vote_which_stands(table):
    ann, bo, cy = table
    card = (await cy.run("declare", want="cross")).card
    await ann.run("trait lower", name="winter", bonus=1)
    await bo.press("Lend")
    assert "Winter's oath +1 → +3" in (await ann.run("undo")).public[0].text
    assert await ann.pool() == 4
    assert "Bo lends" in card.text


async def test_undo_leaves_what_was_written_since(table):
    ann, _, _ = table
    await ann.run("trait add", name="Scarred")
    await ann.submit(await ann.run("character edit"), story="She kept the lantern.")
    await ann.press("Undo", (await ann.run("undo")).card)
    sheet = (await ann.run("sheet")).text
    assert "She kept the lantern." in sheet
    assert "Scarred" not in sheet


async def test_undoing_anothers_step_asks_first_and_names_it(table):
    ann, bo, _ = table
    await bo.run("trait add", name="Scarred", bonus=1)
    asked = await ann.run("undo")
    assert "Undo Bo’s last step?\nRemoved: Scarred +1\nAltair’s Pool: 2 → 4" in asked.refusal

    await bo.run("trait add", name="Wary")
    assert "no longer the latest step" in (await ann.press("Undo", asked.card)).refusal
    assert "Removed: Wary" in (await ann.press("Undo", (await ann.run("undo")).card)).public[0].text


async def test_someone_who_joins_in_mid_vote_may_vote_and_is_not_waited_for(evening, table):
    ann, bo, cy = table
    card = (await ann.run("declare", want="cross")).card
    di = evening.person("Di")
    await di.run("join")
    await bo.press("Accept", card)
    await cy.press("Accept", card)
    assert "Di" not in card.text
    await di.press("Lend", card)
    assert "**1 die**" in (await ann.press("Cast", card)).text
    assert "Bo, Cy and Di to vote" in (await ann.run("declare", want="go on")).text


async def test_a_bonus_typed_with_a_traits_name_is_its_bonus(evening, table):
    ann, _, _ = table
    assert "Added: Archery +2\n" in (await ann.run("trait add", name="Archery +2")).text
    assert await ann.pool() == 0
    assert "says +2" in (await ann.run("trait add", name="Riding +2", bonus=0)).refusal

    di = evening.person("Di")
    draft = await di.create("Mira", "", ready=False)
    await ann.fill("Suggest a Trait", name="Archery +2")
    await di.choose_behind("Take a suggestion", "Archery", draft)
    assert "• Archery **+2**" in draft.text


@pytest.mark.parametrize(
    "typed", ["Sword (2), Horse (1), Oath (0)", "Traits:\nSword +2\nHorse +1\nOath"]
)
async def test_traits_in_one_line_or_under_a_heading_are_read_rightly(evening, table, typed):
    draft = await evening.person("Di").create("Mira", typed, ready=False)
    listed = [line for line in draft.text.splitlines() if line.startswith("•")]
    assert listed == ["• Sword **+2**", "• Horse **+1**", "• Oath **+0**"]


async def test_traits_that_may_be_one_or_several_are_refused(evening, table):
    di = evening.person("Di")
    form = await di.run("character create")
    refused = await di.submit(form, name="Mira", traits="Sword, Horse, Oath")
    assert "one name or several" in refused.refusal


async def test_a_name_is_found_without_its_accents_unless_an_exact_one_competes(table):
    ann, _, _ = table
    await ann.run("trait add", name="Épée")
    assert [c["name"] for c in await ann.complete("declare", "trait", "epee")] == ["Épée (+0)"]
    assert "Épée +0 → +1" in (await ann.run("trait raise", name="epee", bonus=1)).text
    await ann.run("trait add", name="Epee")
    assert "Epee +0 → +1" in (await ann.run("trait raise", name="epee", bonus=1)).text


async def test_a_portraits_address_is_taken_from_inside_angle_brackets(table):
    ann, _, _ = table
    await ann.submit(await ann.run("character edit"), portrait="<https://example.org/vega.png>")
    shown = [
        part["media"]["url"] for part in (await ann.run("sheet")).card.parts if "media" in part
    ]
    assert shown == ["https://example.org/vega.png"]


async def test_the_stake_menu_says_what_each_can_stake(table):
    ann, bo, _ = table
    await ann.set_pool(1)
    await bo.set_pool(3)
    door = await ann.go_to_the_door(await ann.roll())
    assert "Ann can stake up to 2" in door.text
    assert [option["description"] for option in door.menus["Stake your dice"]["options"]] == [
        *["Anyone can"] * 3,
        "Only Bo and Cy",
        "Only Cy",
    ]


async def test_a_monologue_of_defeat_has_its_own_words(evening):
    gm, bo = evening.person("Gil"), evening.person("Bo")
    await gm.run("start", rules="pool")
    await gm.run("game settings", monologue_of_defeat=True)
    await bo.create("Orrin", "Outcast")
    result = await bo.roll(6)
    assert "Bo has a **Monologue of Defeat**" in result.text
    assert "your own to tell" in result.text
    assert "did not intend" not in result.text


async def test_a_bargain_keeps_its_die_when_only_the_trait_is_revised(evening, table):
    ann, bo, cy = table
    card = (await ann.run("declare", want="cross")).card
    await bo.fill("Bargain", card, terms="the mare dies")
    await ann.press("Take offer", card)
    await cy.press("Lend", card)
    trait = (await evening.table()).game.characters[0].traits[0].name.text
    await ann.fill_behind("Revise", card, trait=trait)
    assert "the mare dies" in card.text
    assert "Bo lends · ⏳ Cy to vote" in card.text


async def test_an_offer_that_a_revision_overtook_is_reopened_with_its_text(table):
    ann, bo, _ = table
    card = (await ann.run("declare", want="cross")).card
    form = await bo.press("Bargain", card)
    await ann.fill_behind("Revise", card, want="swim")
    assert "revised" in (await bo.submit(form, terms="the mare dies")).refusal
    await bo.fill("Back to the form")
    assert "Bo offers: the mare dies" in card.text


async def test_by_post_the_rollers_ping_has_the_gamble(table):
    ann, bo, cy = table
    await ann.run("game settings", wait="24h")
    card = (await ann.run("declare", want="cross")).card
    await bo.press("Accept", card)
    (ping,) = (await cy.press("Accept", card)).public
    await ann.choose("Gamble", "Gamble 2", ping)
    assert "**2 dice**" in (await ann.press("Cast", ping)).card.text


async def test_a_draft_does_not_enter_play_over_lists_that_are_still_hidden(evening, table):
    _, bo, _ = table
    di = evening.person("Di")
    draft = (await di.submit(await di.run("character create"), name="Mira", traits="A\nB\nC")).card
    draft = (await di.press_behind("Tell it", draft)).card
    await bo.fill("Write a list", draft, traits="Brave")
    assert "still hidden" in (await di.press("Ready", draft)).refusal
    await di.press_behind("Reveal the lists", draft)
    assert "Brave" in draft.text


async def test_a_monologue_that_was_cut_short_does_not_come_back_unchanged(table):
    ann, bo, cy = table
    result = await ann.roll(1, gamble=1)
    told = (await ann.run("narrate", text="She slays them all.")).card
    form = await ann.press("Edit", told)
    await bo.press_behind("End Monologue", result)
    await cy.press("End Monologue", result)
    assert "needs rewriting" in (await ann.submit(form)).refusal
    assert "slays" not in told.text


async def test_a_die_that_is_taken_shows_as_one_change_of_the_pool(evening):
    gil, bo = evening.person("Gil"), evening.person("Bo")
    await gil.run("start", rules="pool")
    await bo.create("Vega", "Sword +1")
    result = await bo.roll(1)
    await bo.press("Take a die", result)
    assert result.text.count("Vega’s Pool") == 1
    assert "14 → 15" in result.text
