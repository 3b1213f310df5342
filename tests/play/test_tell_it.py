"""Tell it: a minute for the Story, and the listeners' lists revealed together."""

import pytest

from tests.truth import check_channel


async def tell(ann):
    return await ann.press_behind("Tell it", await ann.create("Vega", "", ready=False))


@pytest.mark.parametrize("restarts", [False, True])
async def test_the_lists_are_hidden_until_the_minute_is_over(evening, friends, restarts):
    ann, bo, _ = friends
    draft = (await tell(ann)).card
    assert "revealed <t:" in draft.text
    await bo.fill("Write a list", draft, traits="Never sleeps\nA borrowed sword +1")
    if restarts:
        await evening.restart()
    await evening.wait(59)
    assert "Cy to write" in draft.text
    assert (await ann.more(draft)).menus == {}
    assert not any("sleeps" in message.text for message in evening.messages(viewer=ann))

    await evening.wait(2)

    assert "**Bo suggests:** Never sleeps · A borrowed sword +1" in draft.text
    await ann.choose_behind("Take a suggestion", "A borrowed", draft)
    assert "• A borrowed sword **+1**" in draft.text
    await check_channel(evening)


async def test_the_lists_are_revealed_when_all_are_in(friends):
    ann, bo, cy = friends
    draft = (await tell(ann)).card
    await bo.fill("Write a list", draft, traits="Never slepes")
    form = await bo.press("Write a list", draft)
    assert form.form["traits"]["value"] == "Never slepes +0"
    await bo.submit(form, traits="Never sleeps")
    await cy.fill("Write a list", draft, traits="never sleeps\nHard to fool")
    assert "**Bo suggests:** Never sleeps\n**Cy suggests:** Hard to fool" in draft.text


async def test_a_list_that_comes_after_the_minute_is_not_lost(evening, friends):
    ann, bo, _ = friends
    draft = (await tell(ann)).card
    form = await bo.press("Write a list", draft)
    await evening.wait(61)
    await bo.submit(form, traits="Never sleeps")
    assert "**Bo suggests:** Never sleeps" in draft.text


async def test_by_post_there_is_no_clock(evening, friends):
    ann, bo, cy = friends
    await ann.run("game settings", wait="24 hours")
    draft, call = (await tell(ann)).public
    assert call.pinged == {"Bo", "Cy"}
    await bo.fill("Write a list", call, traits="Never sleeps")
    await evening.wait(7 * 24 * 3600)
    assert "sleeps" not in draft.text
    assert "<t:" not in draft.text

    revealed = (await cy.fill("Write a list", call, traits="Hard to fool")).public[-1]

    assert revealed.pinged == {"Ann"}
    menus = (await ann.press("Choose Traits", revealed)).card
    assert menus.options("Take a suggestion") == ["Never sleeps", "Hard to fool"]


async def test_the_teller_need_not_wait_for_a_silent_listener(friends):
    ann, bo, _ = friends
    draft = (await tell(ann)).card
    assert "come from the others" in (await ann.press("Write a list", draft)).refusal
    await bo.fill("Write a list", draft, traits="Never sleeps")
    await ann.press_behind("Reveal the lists", draft)
    assert "**Bo suggests:** Never sleeps" in draft.text


async def test_long_lists_begin_on_the_card_and_are_whole_behind_more(friends):
    ann, bo, cy = friends
    draft = (await tell(ann)).card
    long = [f"{letter}: knows every road that the ice has taken from us" for letter in "ABCDEFGH"]
    await bo.fill("Write a list", draft, traits="\n".join(long))
    await cy.fill("Write a list", draft, traits="Hard to fool\nNever sleeps")
    assert f"{long[5]} · 2 more\n" in draft.text
    assert "**Cy suggests:** Hard to fool · Never sleeps" in draft.text
    assert " · ".join(long) in (await cy.more(draft)).text
    assert len((await ann.more(draft)).options("Take a suggestion")) == 10
