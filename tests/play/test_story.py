"""The quick start, prompts, the chronicle, the record of the dice, and the pause."""

import logging
import sqlite3
from contextlib import closing

import pytest

from bot.lore.knights import knights


async def test_a_newcomer_casts_within_seven_presses_and_no_typing(evening):
    ann = evening.person("Ann")
    await ann.run("start")

    await ann.press("Ready-made")
    await ann.choose("Choose a knight", knights()[0].name)
    draft = (await ann.press(f"Play {knights()[0].name}")).card
    await ann.press("Ready", draft)
    form = await ann.press("New conflict")
    await ann.submit(form, trait=knights()[0].traits[0][0], gamble="Gamble 2")
    result = await ann.press("Cast")

    assert "Failure" in result.text


@pytest.mark.parametrize("rules", ["poolaris", "pool"])
async def test_a_knight_is_picked_by_its_label_and_played_once(evening, rules):
    ann, bo, cy = (evening.person(name) for name in ("Ann", "Bo", "Cy"))
    await ann.run("start", rules=rules)
    offered = await bo.complete("character pick", "name")
    assert len(offered) >= 8
    assert knights()[1].story in (await bo.run("character pick", name=offered[1]["name"])).text
    assert (
        "already in this story"
        in (await cy.run("character pick", name=offered[1]["value"])).refusal
    )
    assert offered[1] not in await cy.complete("character pick", "name")


async def test_a_knight_comes_with_an_idea_for_a_nemesis(evening):
    ann = evening.person("Ann")
    await ann.run("start")
    await ann.run("character pick", name=knights()[2].name)
    await ann.press("Ready")
    assert knights()[2].nemesis in (await ann.fill("Name a Nemesis")).public[0].text


async def test_inspire_draws_on_the_games_own_cast(table):
    ann, _, _ = table
    await ann.run("nemesis add", name="Hrim")
    prompts = " ".join([(await ann.run("inspire")).public[0].text for _ in range(60)])
    assert any(name in prompts for name in ("Vega", "Altair", "Deneb", "Hrim"))
    assert "{" not in prompts


async def test_the_narrator_of_a_failure_gets_a_complication(table):
    ann, bo, _ = table
    result = await ann.roll()
    hers, his = await ann.more(result), await bo.more(result)
    twist = his.custom_id("Complication")
    assert "A complication" in (await bo.press("Complication", his)).refusal
    assert "Complication" not in hers.buttons
    assert "Another player narrates" in (await ann.press_as_it_was(twist, hers)).refusal


@pytest.mark.parametrize(("form", "ending"), [("markdown", ".md"), ("html", ".html")])
async def test_the_chronicle_is_a_file_that_honours_undo(evening, table, form, ending):
    ann, bo, _ = table
    await ann.roll(1, gamble=1, want="hold the bridge")
    await ann.run("narrate", text="It holds")
    post = await bo.actor.send(evening.channel, "Altair watches from the bank")
    for _ in range(2):
        await evening.observe(bo.actor.context_menu(evening.channel, "Add to chronicle", post))
    await ann.run("game adjust", reason="a die fell off the table", to=5)
    await ann.run("nemesis add", name="A slip of the thumb")
    await ann.run("undo")

    ((name, content),) = (await bo.run("chronicle", format=form)).public[0].files.items()

    story = content.decode()
    assert name.endswith(ending)
    for told in ("hold the bridge", "It holds", "a die fell off the table"):
        assert told in story
    assert story.count("Altair watches from the bank") == 1
    assert "slip of the thumb" not in story


async def test_only_ones_own_post_joins_the_chronicle(evening, table):
    ann, bo, _ = table
    post = await bo.actor.send(evening.channel, "Mine")
    added = await evening.observe(ann.actor.context_menu(evening.channel, "Add to chronicle", post))
    assert "only your own posts" in added.refusal


async def test_an_ended_games_chronicle_outlives_its_channel_being_reused(table):
    ann, _, _ = table
    await ann.roll(want="hold the bridge")
    await ann.run("game end")
    ended = (await ann.press("End game")).card
    await ann.run("start")
    (content,) = (await ann.press("Chronicle", ended)).card.files.values()
    assert b"hold the bridge" in content


async def test_pause_shows_stores_and_logs_nobody(evening, table, caplog):
    _, bo, _ = table
    await bo.run("game away")

    def everything_stored():
        with closing(sqlite3.connect(evening.database)) as connection:
            return list(connection.iterdump())

    stored = everything_stored()
    caplog.clear()
    with caplog.at_level(logging.INFO):
        answer = await bo.run("pause")

    (notice,) = answer.public
    assert "Pause" in notice.text
    assert "Bo" not in notice.text
    assert notice.handle.message.interaction_metadata is None
    assert answer.result.ephemeral
    assert everything_stored() == stored
    assert caplog.text == ""


async def test_pause_says_privately_when_it_cannot_post(evening):
    ann = evening.person("Ann", channel=await evening.muted_channel())
    await ann.run("start")
    assert "has not been told" in (await ann.run("pause")).refusal


async def test_an_ended_game_can_still_be_read(table):
    ann, bo, _ = table
    await ann.run("nemesis add", name="Hrim")
    await ann.run("game end")
    await ann.press("End game")
    card = (await bo.run("nemesis show", name="hrim")).card
    assert "Shared by Vega" in card.text
    assert card.buttons == []
    assert "has ended" in (await bo.run("table")).text
    assert await bo.pool() == 4
