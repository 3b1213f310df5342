"""Ordinary posts, as narration and in the chronicle."""

import json

import pytest

from tests.evening import verb

EMOJI = "<:lantern:123456789012345678>"


async def test_ones_own_post_becomes_the_telling_and_is_not_posted_again(evening, table):
    ann, _, _ = table
    result = await ann.roll(1, gamble=1)
    answer = await ann.use_post("Use as narration", await ann.say("She *holds* it."))
    assert not answer.public
    assert "now tells this: ⭐ Victory · Vega" in answer.text
    assert "Told by Ann" in result.text
    assert "She *holds* it." in await ann.book()


async def test_a_second_post_is_added_to_the_first_only_after_a_question(table):
    ann, _, _ = table
    await ann.roll(1, gamble=1)
    await ann.use_post("Use as narration", await ann.say("First."))
    assert (
        "Add to it"
        in (await ann.use_post("Use as narration", await ann.say("Second."))).card.buttons
    )
    assert not (await ann.press("Add to it")).public
    assert "\nFirst.\n\nSecond." in await ann.book()


@pytest.mark.parametrize("menu", ["Add to chronicle", "Use as narration"])
async def test_anothers_post_and_the_bots_own_are_refused(table, menu):
    ann, bo, _ = table
    card = await ann.roll(1, gamble=1)
    for post in (await bo.say("Mine"), card.handle.message):
        assert "only your own posts" in (await ann.use_post(menu, post)).refusal


async def test_a_post_of_two_thousand_characters_is_kept_in_private(table):
    ann, _, _ = table
    text = "snow " * 399 + "ends."
    answer = await ann.use_post("Add to chronicle", await ann.say(text))
    assert (answer.public, answer.changed_a_game) == ([], True)
    assert text in await ann.book()


@pytest.mark.parametrize("menu", ["Add to chronicle", "Use as narration"])
async def test_a_proxied_post_is_kept_after_a_question_under_its_own_name(evening, table, menu):
    ann, _, _ = table
    await ann.roll(1, gamble=1)
    webhook = evening.server.create_webhook(evening.channel)
    post = await webhook.send("I keep the lantern.", username="Lady Vega")

    assert "as Lady Vega?" in (await ann.use_post(menu, post)).refusal
    assert not (await ann.press("Keep it")).public

    book = await ann.book()
    assert "I keep the lantern." in book
    assert "Lady Vega (Ann)" in book


async def test_posts_stand_where_they_were_written_whenever_they_are_added(evening, table):
    ann, bo, _ = table
    posts = []
    for text in ("Alpha", "Beta"):
        await evening.wait(5)
        posts.append(await ann.say(text))
    await evening.wait(5)
    await bo.roll(want="Gamma")
    await bo.end_session()
    await evening.wait(5)
    posts.append(await ann.say("Delta"))

    for post in reversed(posts):
        await ann.use_post("Add to chronicle", post)

    story = (await ann.book()).partition("## Session 1")[2]
    places = [story.index(text) for text in ("Alpha", "Beta", "Gamma", "## Session 2", "Delta")]
    assert places == sorted(places)


async def test_a_servers_emoji_is_kept_on_cards_and_its_id_leaves_in_no_file(table):
    ann, bo, _ = table
    result = await ann.roll(1, gamble=1, want=f"the {EMOJI}")
    told = (await ann.run("narrate", text=f"{EMOJI} for <@{bo.id}>")).card
    assert f"{EMOJI} for Bo" in told.raw
    assert "1234567890" not in result.raw

    (export,) = (await ann.run("game export")).card.files.values()
    assert ":lantern: for Bo" in json.dumps(json.loads(export))
    for file in (export.decode(), await ann.book(), await ann.book("html")):
        assert "1234567890" not in file


async def test_a_post_that_was_added_and_then_used_as_narration_stands_once(table):
    ann, _, _ = table
    await ann.roll(1, gamble=1)
    post = await ann.say("She holds it.")
    await ann.use_post("Add to chronicle", post)
    await ann.use_post("Use as narration", post)
    assert (await ann.book()).partition("## The arc")[0].count("She holds it.") == 1


@pytest.mark.parametrize("menu", ["Add to chronicle", "Use as narration"])
async def test_a_post_is_still_kept_after_the_game_has_ended(table, menu):
    ann, _, _ = table
    await ann.roll(1, gamble=1)
    post = await ann.say("She holds it.")
    await ann.run("game end")
    await ann.press(verb("end_game"))
    assert (await ann.use_post(menu, post)).changed_a_game
    assert "She holds it." in await ann.book()
