"""The pictures of docs/first-evening.md. `python -m tests.guide_pictures` takes them again."""

import asyncio
import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.async_api import expect

from bot.demo.table import practice_table
from tests.evening import ScriptedDice
from tests.visitor import PATIENCE_MS, PHONE, launched, visiting

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"


async def picture(name, shown):
    await shown.page.wait_for_timeout(1000)
    await expect(shown.locator("img:not([src])")).to_have_count(0, timeout=PATIENCE_MS)
    await shown.page.mouse.move(0, 0)
    taken = Image.open(io.BytesIO(await shown.screenshot()))
    taken.convert("RGB").quantize(128).save(FOLDER / f"{name}.png", optimize=True)


async def first_evening(you, dice):
    await you.press("Start a game")
    await you.press("Play with companions")
    await you.press("Ready-made")
    await you.choose("Choose a knight", "Ilvane")
    await picture("knight", await you.sees("Play Ilvane"))
    await you.press("Play Ilvane")
    await you.press("Ready")
    await you.press("New scene")
    await picture("scene", await you.sees("Ilvane’s scene"))
    await you.press("New conflict")
    intention = {
        "What do you want?": "lead the sledges across before dark",
        "avoid": "waking what lives under the ice",
        "Trait": "Knows",
        "Gamble": "Gamble 2",
    }
    await you.send_form(intention)
    await picture("conflict", await you.sees("can cast now"))
    dice.will_show(4, 1, 3, 6, 5, 2)
    await you.press("Cast")
    await picture("victory", await you.sees("Victory"))
    for label in ("New scene", "Lend", "New scene"):
        await you.press(label)
    await picture("nemesis", await you.sees("appears."))


async def main():
    FOLDER.mkdir(exist_ok=True)
    dice, chromium = ScriptedDice(), shutil.which("chromium")
    async with (
        launched(chromium) as browser,
        practice_table(dice=dice) as table,
        visiting(table.url, browser) as you,
    ):
        await you.page.set_viewport_size(PHONE | {"height": 3000})
        await first_evening(you, dice)


if __name__ == "__main__":
    asyncio.run(main())
