import pytest
from playwright.sync_api import sync_playwright

from bot.chronicle.book import publish
from tests.chronicle.campaigns import HOSTILE, dynasty, hostile, winter

PLAIN = "Placeholder"
PHONE = {"width": 390, "height": 844}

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


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def read(browser, tmp_path):
    """Open a table's book offline on a phone. It must ask for nothing and log nothing."""
    page = browser.new_page(viewport=PHONE, offline=True)
    file = tmp_path / "book.html"
    requests, messages = set(), []
    page.on("request", lambda request: requests.add(request.url))
    page.on("console", lambda message: messages.append(message.text))

    def opened(table, part=0, size_limit=10**7):
        parts = publish(
            table.game, table.entries, format="html", session=None, size_limit=size_limit
        )
        file.write_bytes(parts[part][1])
        page.goto(file.as_uri())
        return page

    yield opened
    page.close()
    assert (requests, messages) == ({file.as_uri()}, [])


def test_hostile_text_shows_as_typed_and_stays_on_the_screen(read):
    plain = read(hostile(PLAIN)).evaluate(SHAPE)
    for text in HOSTILE:
        page = read(hostile(text))
        shape = {"tags": plain["tags"], "title": text, "text": plain["text"].replace(PLAIN, text)}
        assert page.evaluate(SHAPE) == shape
        assert page.evaluate(OVERFLOWING) == []


def test_right_to_left_text_is_isolated_wherever_it_stands(read):
    holders = read(hostile("שלום")).locator("body").get_by_text("שלום")
    assert holders.count() > 10
    assert holders.evaluate_all("all => all.every(one => one.matches('bdi, [dir=auto]'))")


def test_a_campaign_and_a_deep_family_fit_a_phone(read):
    assert read(winter()).evaluate(OVERFLOWING) == []
    assert read(dynasty(12)).evaluate(OVERFLOWING) == []


def test_a_1_has_a_shape_of_its_own(read):
    page = read(winter())
    shape = "die => getComputedStyle(die, '::after').clipPath"
    assert page.locator(".d1").first.evaluate(shape).startswith("polygon")
    assert page.locator(".d2").first.evaluate(shape) == "none"


@pytest.mark.parametrize("part", [0, 1, -1])
def test_the_contents_of_a_part_lead_to_its_own_chapters(read, part):
    page = read(winter(), part, size_limit=18_000)
    links = page.locator("a").evaluate_all("all => all.map(link => link.hash.slice(1))")
    assert links == page.locator("[id]").evaluate_all("all => all.map(one => one.id)")


def test_it_prints_as_dark_ink_even_from_a_dark_screen(read):
    page = read(winter())
    page.emulate_media(media="print", color_scheme="dark")
    colours = "one => getComputedStyle(one).color"
    assert {page.locator(tag).evaluate(colours) for tag in ("body", "h1")} == {"rgb(24, 33, 58)"}


def test_a_spoiler_is_hidden_until_it_is_touched(read):
    page = read(hostile(PLAIN, "It is ||the queen||."))
    spoiler = page.locator(".spoiler").first
    assert not spoiler.get_by_text("the queen").is_visible()
    spoiler.click()
    assert spoiler.get_by_text("the queen").is_visible()
