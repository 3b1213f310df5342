"""A person at the practice table, in Chromium, on a phone-sized screen.

The page drops a gesture while it is drawing, so each gesture waits for it.
"""

import re
import warnings
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import TimeoutError as NothingHappened
from playwright.async_api import async_playwright, expect

from bot.demo.table import practice_table

PHONE = {"width": 390, "height": 844}
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)

in_the_browsers_loop = pytest.mark.asyncio(loop_scope="session")
"""For each test that uses the shared `browser`, which belongs to the loop that launched it."""

_IS_READY = """revision => {
    const page = window.simcordPreview;
    return page?.ready && page.awaitingRevision === null && page.publishedRevision >= revision
        && page.presentation.host.width === page.geometry.host.width
        && page.presentation.host.height === page.geometry.host.height;
}"""

_CLICK_IF_READY = f"""button => {{
    const isReady = button.isConnected && ({_IS_READY})(0);
    if (isReady) button.click();
    return Boolean(isReady);
}}"""


@asynccontextmanager
async def launched(chromium):
    async with async_playwright() as playwright:
        # With no graphics card, Chromium would spend much of its time imitating one.
        flags = ["--disable-gpu", "--disable-software-rasterizer"]
        async with await playwright.chromium.launch(
            executable_path=chromium, args=flags
        ) as browser:
            yield browser


def timeless_table(**options):
    """On a slow machine a wait would run out, and its reminders would change the channel."""
    return practice_table(stopwatch=lambda: 0, **options)


@asynccontextmanager
async def visiting(url, browser):
    async with await browser.new_page(viewport=PHONE) as page:
        you = Visitor(page)
        await you.arrive(url)
        yield you


class Visitor:
    def __init__(self, page):
        page.set_default_timeout(PATIENCE_MS)
        self.page = page
        self.messages = page.locator("#channel-message-list article")
        self.form = page.locator("#modal-root")

    async def arrive(self, url):
        async with self.page.expect_response("**/api/action") as answer:
            await self.page.goto(url)
        await self._until_shown("the page's size", await answer.value)

    async def sees(self, text):
        """Wait for a message with this text, and return the latest one."""
        message = self.messages.filter(has_text=text).last
        await expect(message).to_be_attached()
        return message

    async def press(self, label):
        button = self.messages.get_by_role("button", name=label, exact=True).last
        await button.wait_for()
        await self._acting(f"the press of {label}", lambda: self._click(button))

    async def choose(self, menu, option):
        opener = self.messages.get_by_role("combobox", name=menu).last
        await self._acting(f"the choice of {option}", (await self._opened_at(opener, option)).click)

    async def send_form(self, answers=()):
        for label, answer in dict(answers).items():
            if await self.form.get_by_role("combobox", name=label).count():
                opener = self.form.get_by_role("combobox", name=label)
                await (await self._opened_at(opener, answer)).click()
                await self.until_ready()
            else:
                await self.form.get_by_role("textbox", name=label).fill(answer)
        submit = self.form.get_by_role("button", name="Submit")
        await self._acting("the form", lambda: self._click(submit))

    async def view_as(self, guest):
        viewers = self.page.get_by_label("Viewing as")
        await self._acting(f"viewing as {guest}", lambda: viewers.select_option(label=guest))

    async def take_a_knight_with_companions(self, knight):
        await self.press("Play with companions")
        await self.press("Ready-made")
        await self.choose("Choose a knight", knight)
        await self.press(f"Play {knight}")
        await self.press("Ready")

    async def until_ready(self, revision=0):
        """Until the page has drawn all that it knows, at the size of the screen."""
        await self.page.wait_for_function(_IS_READY, arg=revision)

    async def _click(self, button):
        """Click once, in the instant in which the page is seen to be ready.

        A mouse takes time to go down and up, in which the page may scroll or redraw.
        """
        await button.click(trial=True)
        while not await button.evaluate(_CLICK_IF_READY):
            await self.until_ready()

    async def _opened_at(self, opener, beginning):
        """Open a menu, and return the option that begins so."""
        await opener.wait_for()
        if not await self._opens(opener):
            # Opening one sends nothing to the bot, so no press is repeated.
            warnings.warn(f"The page shut the menu with {beginning}", stacklevel=1)
            assert await self._opens(opener), f"The menu with {beginning} does not stay open"
        option = self.page.get_by_role("option", name=re.compile(f"^{re.escape(beginning)}")).last
        await expect(option, f"The menu has no {beginning}").to_be_visible()
        return option

    async def _opens(self, opener):
        """The page shuts a menu that loses the focus or is scrolled off the screen."""
        await self.until_ready()
        await opener.click()
        await self.until_ready()
        return await opener.get_attribute("aria-expanded") == "true"

    async def _acting(self, what, gesture):
        await self.until_ready()
        drawn = await self._revision()
        try:
            async with self.page.expect_response(_answers_a_gesture) as answer:
                await gesture()
        except NothingHappened as silence:
            raise AssertionError(
                f"The page got no answer to {what}. It showed revision {drawn} before, and now "
                f"{await self._revision()}."
            ) from silence
        await self._until_shown(what, await answer.value)

    async def _until_shown(self, what, response):
        assert response.ok, f"The table was too busy for {what}: {await response.text()}"
        receipt = await response.json()
        assert receipt.get("settlement") == "settled", f"The table refused {what}: {receipt}"
        await self.until_ready(receipt["revision"])

    async def _revision(self):
        return await self.page.evaluate("simcordPreview.publishedRevision")


def _answers_a_gesture(response):
    """The page also sends an action of its own, to report its size."""
    sent = response.request.post_data or ""
    return response.url.endswith("/api/action") and "configure_presentation" not in sent
