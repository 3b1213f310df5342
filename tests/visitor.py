"""A person at the practice table, in Chromium, on a phone-sized screen."""

import re
from contextlib import asynccontextmanager

from playwright.async_api import TimeoutError as NothingHappened
from playwright.async_api import async_playwright, expect

PHONE = {"width": 390, "height": 844}
PATIENCE_MS = 30_000


@asynccontextmanager
async def visiting(url, chromium):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        page = await browser.new_page(viewport=PHONE)
        page.set_default_timeout(PATIENCE_MS)
        await page.goto(url)
        yield Visitor(page)
        await browser.close()


class Visitor:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list article")
        self.form = page.locator("#modal-root")

    async def sees(self, text):
        """Wait for a message with this text, and return the latest one."""
        message = self.messages.filter(has_text=text).last
        await expect(message).to_be_attached(timeout=PATIENCE_MS)
        return message

    async def press(self, label):
        button = self.messages.get_by_role("button", name=label, exact=True).last
        try:
            await self._acting(button.click())
        except NothingHappened:  # A refresh of the page can swallow a click.
            await self._acting(button.click())

    async def choose(self, menu, option):
        opener = self.messages.get_by_role("combobox", name=menu).last
        await self._acting((await self._opened_at(opener, option)).click())

    async def send_form(self, answers=()):
        for label, answer in dict(answers).items():
            if await self.form.get_by_role("combobox", name=label).count():
                opener = self.form.get_by_role("combobox", name=label)
                await (await self._opened_at(opener, answer)).click()
            else:
                await self.form.get_by_role("textbox", name=label).fill(answer)
        await self._acting(self.form.get_by_role("button", name="Submit").click())

    async def say(self, text):
        await self.page.locator("#channel-composer-input").fill(text)
        await self._acting(self.page.keyboard.press("Enter"))

    async def run(self, command):
        """Send a command with no options."""
        await self.page.locator("#channel-composer-input").press_sequentially(
            f"/poolaris {command}"
        )
        await self.page.get_by_role("option", name=f"poolaris {command}").first.click()
        await self._acting(self.page.get_by_role("button", name="Send", exact=True).click())

    async def _opened_at(self, opener, beginning):
        """Open a menu, and return the option that begins so."""
        option = self.page.get_by_role("option", name=re.compile(f"^{re.escape(beginning)}")).last
        await opener.click()
        try:
            await option.wait_for()
        except NothingHappened:  # As in `press`.
            await opener.click()
        return option

    async def _acting(self, gesture):
        await self._until_ready()
        async with self.page.expect_response(_answers_a_gesture) as answer:
            await gesture
        receipt = await (await answer.value).json()
        assert receipt.get("settlement") == "settled", f"The page lost a gesture: {receipt}"
        await self._until_ready()

    async def _until_ready(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")


def _answers_a_gesture(response):
    """The page also sends an action of its own, to report its size."""
    sent = response.request.post_data or ""
    return response.url.endswith("/api/action") and "configure_presentation" not in sent
