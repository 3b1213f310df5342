"""Lays out any evening's channel on a phone, in one page that is loaded once.

Loading the practice table's page costs as much as playing ten scenes. So the page outlives its own
server, and is handed each scene as the answer to its next poll.
"""

import json
from base64 import b64encode

from bot.demo.table import dice_pictures, practice_table
from bot.discord_api.emoji import pictures
from tests.visitor import PHONE, Visitor

_TAKE_OVER = """async pictures => {
    const fromServer = window.fetch;
    const state = await new Promise(polled => {
        let shown, waiting;
        window.fetch = async (path, options) => {
            if (path.startsWith("/api/assets/")) {
                const picture = pictures[shown.assets[path.split(/[/?]/)[3]].filename];
                return new Response(Uint8Array.from(atob(picture), c => c.charCodeAt(0)));
            }
            if (path !== "/api/state") throw new Error(`The ruler has no answer to ${path}`);
            if (!shown) polled(shown = await (await fromServer(path, options)).json());
            while (!waiting) await new Promise(wake => { window.wake = wake; });
            [shown, waiting] = [waiting, null];
            return Response.json(shown);
        };
        window.handOver = scene => { waiting = scene; window.wake?.(); };
    });
    const {context, botGeneration, viewerId, presentation} = state;
    let {publishedRevision} = state;
    window.layOut = scene => {
        publishedRevision += 1;
        handOver({...scene, context, botGeneration, viewerId, presentation, publishedRevision});
        return publishedRevision;
    };
}"""
_MEASURE = """all => all.map(message => {
    const {width, height} = message.getBoundingClientRect();
    return [width, Math.round(height), message.innerText];
})"""


class Ruler:
    def __init__(self, visitor):
        self._you = visitor

    @classmethod
    async def on(cls, page):
        you = Visitor(page)
        files = {f"{name}.png": b64encode(image).decode() for name, image in pictures().items()}
        async with practice_table() as table:
            await you.arrive(table.url)
            await page.evaluate(_TAKE_OVER, files)
        return cls(you)

    async def heights(self, person):
        """Each message that this person sees, with its height."""
        await self._lay_out(person)
        assert not await self._you.messages.locator(".emoji-unavailable, img:not([src])").count()
        measured = await self._you.messages.evaluate_all(_MEASURE)
        assert len(measured) == len(person.evening.messages(person.channel, person))
        assert all(0 < width <= PHONE["width"] for width, _height, _text in measured)
        return [(height, " ".join(text.split())) for _width, height, text in measured]

    async def form(self, person, opened):
        """The form that an answer opened, on the screen."""
        await self._lay_out(person, opened.result)
        return self._you.form

    async def _lay_out(self, person, focus=None):
        env = person.evening.env
        async with env.preview(
            person.channel, viewers=[person.actor], layout="channel", assets=dice_pictures(env.bot)
        ) as preview:
            if focus:
                await preview.show(focus)
            # `snapshot()` would parse every text a second time, which is a fifth of a test.
            scene = preview._page_payload(preview._python)  # noqa: SLF001
        # As one string, since Playwright is slow to send a large object.
        revision = await self._you.page.evaluate(
            "scene => layOut(JSON.parse(scene))", json.dumps(scene)
        )
        await self._you.until_ready(revision)
