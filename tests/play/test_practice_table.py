"""The practice table, in a real browser."""

import asyncio
import re
import signal
import sys
from datetime import timedelta

import pytest
import simcord
from playwright.async_api import expect

from bot.cards.conflict.card import ConflictCard
from bot.demo.hands import Hands
from bot.demo.table import practice_table
from bot.lore.knights import knights
from bot.ui.controls import does
from tests.evening import ScriptedDice
from tests.visitor import in_the_browsers_loop, timeless_table, visiting


@in_the_browsers_loop
async def test_a_newcomer_plays_a_conflict_in_poolaris_demo(browser):
    demo = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "demo", "--no-browser"),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        # A shell starts a background job with Ctrl+C ignored, and its children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        url = (await demo.stdout.readline()).decode().split()[-1]
        async with visiting(url, browser) as you:
            await expect(await you.sees("Nothing here reaches Discord")).to_be_in_viewport(ratio=1)
            await you.press("Start a game")
            await you.sees("The next scene is")
            await you.press("Ready-made")
            await you.choose("Choose a knight", knights()[0].name)
            await you.press(f"Play {knights()[0].name}")
            await you.press("Ready")
            await you.press("New conflict")
            await you.send_form({"What do you want?": "hold the bridge", "Gamble": "Gamble 2"})
            await you.sees("can cast now")
            await you.press("Cast")
            await you.sees("Every candle")  # The companions' last move, whatever the dice show.
            card = await you.sees(re.compile(f"(Victory|Failure) · {knights()[0].name}"))
            await expect(card.get_by_role("img", name=re.compile(r"_die_\d"))).to_have_count(3)
            result = await card.inner_text()
    finally:
        demo.send_signal(signal.SIGINT)
        try:
            _, complaints = await asyncio.wait_for(demo.communicate(), 60)
        except TimeoutError:
            demo.kill()
            raise

    assert "hold the bridge" in result
    assert "3 dice" in result
    assert (demo.returncode, complaints) == (0, b"")


@in_the_browsers_loop
async def test_the_companions_play_their_parts(browser):
    async with timeless_table(dice=ScriptedDice()) as table, visiting(table.url, browser) as you:
        await you.press("Start a game")
        await you.sees("The next scene is")
        await you.press("Create a character")
        await you.send_form({"Name": "Vega", "Traits": "Driven by love +3\nSleepless"})
        await you.sees("Knows the old roads")
        await you.press("More")
        await you.choose("Take a suggestion", "Hard to fool")
        await you.press("New conflict")
        await you.send_form({"What do you want?": "everything", "avoid": "death"})
        await you.sees("Vetoed")
        await you.press("Take offer")
        await you.press("Cast")
        await you.sees("told by Sol")
        await you.sees("Wren stakes 2")
        await you.choose("Stake", "Stake 3")
        await you.press("Final roll")
        await you.sees("Dies")
        await you.say("Your turn, Sol")
        await you.sees("Guest to vote")
        await you.press("Lend")
        assert "Failure" in await (await you.sees("Guest narrates")).inner_text()


@in_the_browsers_loop
async def test_a_visitor_sees_a_nemesis_enter_fall_and_return(browser):
    dice = ScriptedDice()
    async with timeless_table(dice=dice) as table, visiting(table.url, browser) as you:

        async def roll(want, face):
            dice.will_show(face)
            await you.press("New conflict")
            await you.send_form({"What do you want?": want})
            await you.sees(re.compile(f"{want}.*can cast now", re.DOTALL))
            await you.press("Cast")

        await you.press("Start a game")
        await you.sees("The next scene is")
        await you.press("Create a character")
        await you.send_form({"Name": "Vega", "Traits": "Love +1\nSword +1\nOath +1"})
        await you.press("Ready")

        await roll("hold the bridge", 3)
        await you.sees(re.compile("The Tallow Duke appears.*Every candle", re.DOTALL))
        await roll("snuff him out", 1)
        await you.sees(re.compile("The Tallow Duke is defeated by Vega.*He gutters", re.DOTALL))
        await roll("light the way home", 3)
        await you.sees("Your own lantern clears its throat")
        card = await you.sees("Beaten by Vega in session 1")
        assert "the next light that you trust" in await card.inner_text()


@pytest.mark.slow
async def test_a_quiet_table_keeps_time_and_is_never_too_busy_for_a_click():
    """simcord does one thing at a time, and its page freezes on a click that comes second."""
    async with practice_table() as table, asyncio.timeout(60):
        a_moment_later, refusals = table.env.now() + timedelta(seconds=1), []
        while table.env.now() < a_moment_later:
            try:
                table.env.create_user("Passer-by")
            except simcord.SetupError as busy:
                refusals.append(str(busy))
            await asyncio.sleep(0)

    assert refusals == []


@in_the_browsers_loop
async def test_what_the_clock_brings_is_shown_without_a_click(browser):
    async with timeless_table() as table, visiting(table.url, browser) as you:
        await you.press("Start a game")
        await you.sees("The next scene is")
        await table.viewers[0].slash(table.channel, "poolaris game settings", wait="1 hour")
        await you.say("Your turn, Sol")
        await you.sees("Guest to vote")
        table.env.backend.advance_clock(31 * 60)
        assert "@Guest" in await (await you.sees("A reminder that")).inner_text()


async def test_a_companion_who_reaches_for_a_card_before_it_is_posted_tries_again(evening, table):
    ann, bo, _cy = table
    services, game_id = evening.env.bot.services, (await evening.table()).id
    hands = Hands(evening.env, services, bo.actor, bo.channel)

    declaring = asyncio.create_task(ann.run("declare", want="hold the bridge"))
    conflicts = ()
    while not conflicts and not declaring.done():
        await asyncio.sleep(0)
        conflicts = (await services.engine.table(game_id)).game.conflicts
    [conflict] = conflicts
    lend = does("vote", conflict.id, conflict.revision, "lend")
    with pytest.raises(simcord.SetupError, match="overlaps"):
        await hands.use(game_id, ConflictCard(conflict.id), lend, None)
    card = (await declaring).card
    await hands.use(game_id, ConflictCard(conflict.id), lend, None)

    assert "Bo lends" in card.text


@in_the_browsers_loop
async def test_the_companions_set_a_scene_and_roll_in_their_own_once_it_is_set(browser):
    async with timeless_table(dice=ScriptedDice()) as table, visiting(table.url, browser) as you:
        await you.press("Start a game")
        await you.sees("The next scene is")
        await you.press("New scene")
        await you.sees("If it could go wrong")
        await you.sees("Guest to vote")
        await you.press("Lend")
        await you.sees("Every candle")
        await you.press("New scene")
        await you.sees("Where do I find myself?")
        await you.say("On the ice.")
        await you.sees(re.compile("Neviel wants.*Guest to vote", re.DOTALL))
