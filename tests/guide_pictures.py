"""The pictures of the README and the guide. `python -m tests.guide_pictures` takes them again."""

import asyncio
import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.async_api import expect

from bot.cogs.dealing import shuffler
from tests.evening import ScriptedDice
from tests.visitor import PATIENCE_MS, PHONE, launched, timeless_table, visiting

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
ENTRANCE = "Every candle in the hall leans towards the door, and *he* comes through it."
OATH = "“I will be in the next light that you trust.”"
INTENTION = {
    "What do you want?": "wake the house, and get them all out",
    "avoid": "lighting a single lantern",
    "Trait": "The clapper",
    "Gamble": "Gamble 2",
}


async def picture(name, shown):
    await shown.page.wait_for_timeout(1000)
    await expect(shown.locator("img:not([src])")).to_have_count(0, timeout=PATIENCE_MS)
    await shown.page.mouse.move(0, 0)
    taken = Image.open(io.BytesIO(await shown.screenshot()))
    taken.convert("RGB").quantize(128).save(FOLDER / f"{name}.png", optimize=True)


def side_by_side(*names):
    parts = [Image.open(FOLDER / f"{name}.png").convert("RGB") for name in names]
    size = (sum(part.width for part in parts), max(part.height for part in parts))
    whole = Image.new("RGB", size, parts[0].getpixel((0, 0)))
    for place, part in enumerate(parts):
        whole.paste(part, (place * part.width, 0))
    whole.quantize(128).save(FOLDER / "a-scene-and-its-roll.png", optimize=True)


async def first_evening(you, table, dice):
    async def run(guest, command, **options):
        await table.viewers[guest].slash(table.channel, f"poolaris {command}", **options)

    async def refresh():
        await table.refresh()
        await you.page.wait_for_timeout(2000)

    await you.press("Start a game")
    await you.press("Ready-made")
    await you.choose("Choose a knight", "Ilvane")
    await picture("knight", await you.sees("Play Ilvane"))
    await you.press("Play Ilvane")
    await you.press("Ready")
    for guest in (1, 2):
        await run(guest, "join")
    await run(0, "nemesis add", name="The Tallow Duke", party=True)
    await run(0, "nemesis call", name="The Tallow Duke", text=ENTRANCE)
    await refresh()
    await picture("nemesis", await you.sees("Every candle"))
    await run(0, "nemesis defeat", name="The Tallow Duke", text=OATH)
    await refresh()
    await you.press("New scene")
    while OATH[:20] not in await (await you.sees("Ilvane’s scene")).inner_text():
        await you.press("Another idea")
    await picture("scene", await you.sees("Ilvane’s scene"))
    await you.press("New conflict")
    await you.send_form(INTENTION)
    await run(1, "vote", choice="lend")
    await refresh()
    await picture("conflict", await you.sees("Ilvane wants"))
    await run(2, "vote", choice="lend")
    await refresh()
    dice.will_show(4, 1, 3, 6, 5, 2)
    await you.press("Cast")
    await picture("victory", await you.sees("Victory"))
    side_by_side("scene", "conflict", "victory")


async def main():
    FOLDER.mkdir(exist_ok=True)
    shuffler.seed(1)
    dice, chromium = ScriptedDice(), shutil.which("chromium")
    async with (
        launched(chromium) as browser,
        timeless_table(dice=dice) as table,
        visiting(table.url, browser) as you,
    ):
        await you.page.set_viewport_size(PHONE | {"height": 3000})
        await first_evening(you, table, dice)


if __name__ == "__main__":
    asyncio.run(main())
