import pytest
import pytest_asyncio

from bot.chronicle.book import publish
from tests.chronicle.campaigns import HOSTILE, dynasty, hostile, winter
from tests.visitor import PHONE, in_the_browsers_loop

pytestmark = in_the_browsers_loop

PLAIN = "Placeholder"

SHAPE = """() => ({
    tags: [...document.querySelectorAll("*")].map(element => element.tagName),
    title: document.title,
    text: document.body.textContent,
})"""
OVERFLOWING = """() => [...document.querySelectorAll("html, h1, main *:not(svg *, .chart)")]
    .filter(element => element.getBoundingClientRect().right > innerWidth
        || element.getBoundingClientRect().left < 0
        || element.scrollWidth > innerWidth)
    .map(element => element.outerHTML.slice(0, 80))"""


@pytest_asyncio.fixture(loop_scope="session")
async def read(browser, tmp_path):
    """Open a table's book offline on a phone. It must ask for nothing and log nothing."""
    page = await browser.new_page(viewport=PHONE, offline=True)
    file = tmp_path / "book.html"
    requests, messages = set(), []
    page.on("request", lambda request: requests.add(request.url))
    page.on("console", lambda message: messages.append(message.text))

    async def opened(table, part=0, size_limit=10**7):
        parts = publish(
            table.game, table.entries, format="html", session=None, size_limit=size_limit
        )
        file.write_bytes(parts[part][1])
        await page.goto(file.as_uri())
        return page

    yield opened
    await page.close()
    assert (requests, messages) == ({file.as_uri()}, [])


async def test_hostile_text_shows_as_typed_and_stays_on_the_screen(read):
    plain = await (await read(hostile(PLAIN))).evaluate(SHAPE)
    for text in HOSTILE:
        page = await read(hostile(text))
        shape = {"tags": plain["tags"], "title": text, "text": plain["text"].replace(PLAIN, text)}
        assert await page.evaluate(SHAPE) == shape
        assert await page.evaluate(OVERFLOWING) == []


async def test_right_to_left_text_is_isolated_wherever_it_stands(read):
    holders = (await read(hostile("שלום"))).locator("body").get_by_text("שלום")
    assert await holders.count() > 10
    assert await holders.evaluate_all("all => all.every(one => one.matches('bdi, [dir=auto]'))")


async def test_a_campaign_and_a_deep_family_fit_a_phone(read):
    page = await read(winter())
    await page.locator("details").evaluate_all("all => all.forEach(one => one.open = true)")
    assert await page.evaluate(OVERFLOWING) == []
    assert await (await read(dynasty(12))).evaluate(OVERFLOWING) == []


async def test_the_dice_and_pools_are_folded_away_until_a_roll_is_touched(read):
    page = await read(winter())
    assert "→" not in await page.locator("main").inner_text()
    assert not await page.locator(".d1").first.is_visible()
    await page.locator(".roll summary").first.click()
    assert await page.locator(".d1").first.is_visible()


async def test_a_1_has_a_shape_of_its_own(read):
    page = await read(winter())
    shape = "die => getComputedStyle(die, '::after').clipPath"
    assert (await page.locator(".d1").first.evaluate(shape)).startswith("polygon")
    assert await page.locator(".d2").first.evaluate(shape) == "none"


@pytest.mark.parametrize("part", [0, 1, -1])
async def test_the_contents_of_a_part_lead_to_its_own_chapters(read, part):
    page = await read(winter(), part, size_limit=18_000)
    links = await page.locator("a").evaluate_all("all => all.map(link => link.hash.slice(1))")
    assert links == await page.locator("[id]").evaluate_all("all => all.map(one => one.id)")


async def test_it_prints_as_dark_ink_even_from_a_dark_screen(read):
    page = await read(winter())
    await page.emulate_media(media="print", color_scheme="dark")
    colours = "one => getComputedStyle(one).color"
    for tag in ("body", "h1"):
        assert await page.locator(tag).evaluate(colours) == "rgb(24, 33, 58)"


async def test_a_spoiler_is_hidden_until_it_is_touched(read):
    page = await read(hostile(PLAIN, "It is ||the queen||."))
    spoiler = page.locator(".spoiler").first
    assert not await spoiler.get_by_text("the queen").is_visible()
    await spoiler.click()
    assert await spoiler.get_by_text("the queen").is_visible()
