"""The practice table, in a real browser."""

import asyncio
import re
import signal
import sys
from datetime import timedelta

import pytest
import simcord
from playwright.async_api import expect

from bot.demo.table import practice_table
from bot.lore.knights import knights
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
            await you.take_a_knight_with_companions(knights()[0].name)
            await you.press("New conflict")
            await you.send_form({"What do you want?": "hold the bridge", "Gamble": "Gamble 2"})
            await you.press("Cast")
            card = await you.sees(re.compile(f"(Victory|Failure) · {knights()[0].name}"))
            dice = await card.get_by_role("img", name=re.compile(r"_die_\d")).count()
            result = await card.inner_text()
    finally:
        demo.send_signal(signal.SIGINT)
        try:
            _, complaints = await asyncio.wait_for(demo.communicate(), 60)
        except TimeoutError:
            demo.kill()
            raise

    assert "hold the bridge" in result
    assert dice > 2, "a companion lends one"
    assert f"{dice} dice" in result
    assert (demo.returncode, complaints) == (0, b"")


@in_the_browsers_loop
async def test_one_visitor_plays_a_whole_table(browser):
    async with timeless_table(dice=ScriptedDice()) as table, visiting(table.url, browser) as you:
        await you.press("Start a game")
        for guest in ("Guest 2", "Guest 3"):
            await you.view_as(guest)
            await you.press("Join")
        await you.view_as("Guest")
        await you.press("Create a character")
        await you.send_form({"Name": "Vega", "Traits": "Love +1\nSword +1\nOath +1"})
        await you.press("Ready")
        await you.press("New conflict")
        await you.send_form({"What do you want?": "hold the bridge"})
        for guest in ("Guest 2", "Guest 3"):
            await you.view_as(guest)
            await you.press("Lend")
        await you.view_as("Guest")
        await you.press("Cast")
        assert "2 dice" in await (await you.sees("Guest 2 narrates")).inner_text()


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
async def test_what_the_clock_brings_is_shown_at_a_refresh(browser):
    async with timeless_table() as table, visiting(table.url, browser) as you:
        await you.press("Start a game")
        await table.viewers[0].slash(table.channel, "poolaris game settings", wait="1 hour")
        await table.viewers[1].slash(table.channel, "poolaris character pick", name="Ilvane")
        await table.viewers[1].slash(table.channel, "poolaris declare", want="cross")
        table.env.backend.advance_clock(31 * 60)
        await table.refresh()
        assert "@Guest" in await (await you.sees("A reminder that")).inner_text()
