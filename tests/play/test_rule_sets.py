"""The Pool and Anti-Pool, which have a GM."""

import pytest

DAMART = "Old elemental magic +2\nOutcast\nDriven by love +2\nSearching for a cure +1"


async def sit_down(evening, rules):
    gm, bo = evening.person("Gil"), evening.person("Bo")
    await gm.run("start", rules=rules)
    await gm.run("game settings", pings="always")
    await bo.create("Orrin", traits=DAMART)
    return gm, bo


async def cast_seven_dice(evening, gm, bo, *faces):
    card = (await bo.run("declare", trait="searching", gamble=4)).card
    assert card.called == {"Gil"}
    assert card.buttons[:3] == ["Give 1", "Give 2", "Give 3"]
    assert "Only a GM" in (await bo.press("Give 3")).refusal
    await gm.press("Give 2")
    evening.dice.will_show(*faces)
    result = (await bo.press("Cast")).card
    assert "**7 dice**" in result.text
    return result


async def test_the_published_traits_cost_9_and_leave_6(evening):
    _, bo = await sit_down(evening, "pool")
    assert await bo.pool() == 6


@pytest.mark.parametrize(
    ("rules", "face", "pool", "narrator"),
    [
        ("pool", 2, 2, "Gil"),
        ("pool", 1, 6, "Bo"),
        ("anti-pool", 2, 7, "Gil"),
        ("anti-pool", 1, 2, "Bo"),
    ],
)
async def test_the_published_roll(evening, rules, face, pool, narrator):
    gm, bo = await sit_down(evening, rules)
    result = await cast_seven_dice(evening, gm, bo, face)
    assert await bo.pool() == pool
    assert result.called == {narrator} - {"Bo"}
    assert f"\n{narrator} " in result.text
    assert ("Take a die" in result.buttons) == ((rules, face) == ("pool", 1))


async def test_a_winner_may_take_a_die_in_place_of_the_monologue(evening):
    gm, bo = await sit_down(evening, "pool")
    await cast_seven_dice(evening, gm, bo, 1)
    assert (await bo.press("Take a die")).pinged == {"Gil"}
    assert await bo.pool() == 7


async def test_a_silent_gm_gives_one_die(evening):
    _, bo = await sit_down(evening, "pool")
    assert "**1 die**" in (await bo.roll()).text


async def test_the_monologue_of_defeat_needs_a_six(evening):
    gm, bo = await sit_down(evening, "anti-pool")
    await gm.run("game settings", monologue_of_defeat=True)
    assert "Bo has a **Monologue of Defeat**" in (await cast_seven_dice(evening, gm, bo, 6)).text
    assert (await cast_seven_dice(evening, gm, bo, 5)).called == {"Gil"}


async def test_the_gm_alone_holds_a_failure_deadly(evening):
    gm, bo = await sit_down(evening, "pool")
    cy = evening.person("Cy")
    await cy.run("join")
    result = await cast_seven_dice(evening, gm, bo)
    gms, cys = await gm.more(result), await cy.more(result)
    assert "Deadly" not in cys.buttons
    assert "for the GM" in (await cy.press_as_it_was(gms.custom_id("Deadly"), cys)).refusal
    assert "at death’s door" in (await gm.confirm("Deadly", gms)).text


async def test_a_story_has_fifty_words_and_grows(evening):
    gm, bo = await sit_down(evening, "pool")

    async def retell(words):
        return await bo.submit(await bo.run("character edit"), story="Orrin " + "word " * words)

    assert "50 words" in (await retell(51)).refusal
    assert (await retell(50)).changed_a_game
    for _ in range(3):
        await bo.roll()
        await gm.run("session end")
        await gm.press("End session")
    assert "80 words" in (await retell(81)).refusal


async def test_the_gm_holds_no_character_and_leaves_only_by_handing_over(evening):
    gm, bo = await sit_down(evening, "pool")
    cy = evening.person("Cy")
    assert "holds no character" in (await gm.run("character create")).refusal
    assert "cannot leave" in (await gm.run("leave")).refusal
    assert "must retire" in (await gm.run("game host", player=bo)).refusal
    await cy.run("join")
    assert "Cy is now the GM" in (await gm.run("game host", player=cy)).text
    assert (await gm.run("leave")).changed_a_game


async def test_what_these_rule_sets_lack_is_refused_by_name(evening):
    gm, bo = await sit_down(evening, "pool")
    await bo.run("declare", want="cross")
    assert "The Pool has no votes" in (await gm.run("vote", choice="lend")).refusal
    assert "no Nemeses" in (await bo.run("nemesis add", name="Hrim")).refusal
    assert "no rule for lowering" in (await bo.run("trait lower", name="old", bonus=1)).refusal
    assert "no use for" in (await gm.run("game settings", gallery=True)).refusal
    help_page = (await bo.run("help", topic="conflicts")).card
    assert "The GM gives" in help_page.text
    await bo.press("Next", help_page)
    assert "veto" not in help_page.text
    assert "Nemeses" not in help_page.options("Topics")


@pytest.mark.parametrize("words", [5, 50])
@pytest.mark.parametrize("traits", ["", "Driven by love +2\nStarlight sword +1\nThe grey mare +1"])
async def test_a_new_draft_shows_its_whole_story_and_counts_the_words(evening, words, traits):
    ann, bo = evening.person("Ann"), evening.person("Bo")
    await ann.run("start", rules="pool")
    story = " ".join(["everlasting"] * words)
    draft = await bo.create("Altair", traits, story, ready=False)
    assert story in draft.text
    assert f"{words} of 50 words" in draft.text
    assert ("Starlight sword" if traits else "No Traits yet.") in draft.text
