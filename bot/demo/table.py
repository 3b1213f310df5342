"""`poolaris demo`: sets the table, serves it on loopback, and keeps its clock going."""

import asyncio
import tempfile
import time
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import simcord
from simcord.preview import Preview

from bot.app import Poolaris, create_bot
from bot.demo.companion import Companion
from bot.demo.hands import Hands
from bot.discord_api.emoji import pictures
from bot.hosting.errors import HostError
from bot.interactions.services import Services
from bot.locales import language
from bot.ui.card import lines
from rules.model.dice import Dice
from rules.model.phrases import LanguageCode, _, speaking

_THINKING_SECONDS = 0.5


def _greeting() -> str:
    return lines(
        _("Welcome! Nothing here reaches Discord. Wren and I will join your game."),
        "- " + _("We veto a want with **{word}** in it.", word=_("everything")),
        "- " + _("Avoid **{word}**, and failure is deadly.", word=_("death")),
        "- " + _("Say **{words}**, and one of us rolls.", words=_("your turn")),
    )


def run_practice_table(port: int | None, code: LanguageCode = "en", *, open_browser: bool) -> None:
    async def play() -> None:
        async with practice_table(port, code=code) as page:
            print(f"The practice table is at {page.url}\nPress Ctrl+C to leave it.", flush=True)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, page.url)
            await page.wait_closed()

    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(play())
    except (OSError, simcord.SetupError) as error:
        raise HostError(f"Cannot open the practice table: {error}") from None


@asynccontextmanager
async def practice_table(
    port: int | None = None,
    dice: Dice | None = None,
    code: LanguageCode = "en",
    stopwatch: Callable[[], float] = time.monotonic,
) -> AsyncIterator[Preview]:
    with tempfile.TemporaryDirectory() as folder:
        bot = create_bot(Path(folder, "practice.db"), dice=dice, clock=lambda: env.now())
        bot.services.everyone_speaks = code
        env: simcord.Env = simcord.Env(bot, settle_timeout=15)
        env.backend.bot_user.name = "Poolaris"
        async with AsyncExitStack() as leaving:
            leaving.push_async_callback(env.shutdown)
            leaving.push_async_callback(bot.close)
            await env.start()
            with speaking(language(code)):
                title, place, greeting = _("Practice table"), _("the-far-north"), _greeting()
                people = (_("Guest"), "Sol", "Wren")
            server = env.create_guild(str(title))
            channel = server.create_text_channel(str(place))
            you, sol, wren = (server.add_member(env.create_user(str(name))) for name in people)
            await sol.send(channel, greeting)
            await you.slash(channel, "poolaris help")
            page = await leaving.enter_async_context(
                env.preview(
                    channel,
                    viewers=[you, sol, wren],
                    layout="channel",
                    port=port,
                    assets=dice_pictures(bot),
                )
            )
            companions = [
                Companion(Hands(env, bot.services, actor, channel), leads=actor is sol)
                for actor in (sol, wren)
            ]
            company = asyncio.create_task(
                _keep_company(env, bot.services, page, companions, stopwatch)
            )
            leaving.push_async_callback(asyncio.wait, [company])
            leaving.callback(company.cancel)
            yield page


def dice_pictures(bot: Poolaris) -> dict[str, tuple[str, bytes]]:
    """The simulated Discord keeps no emoji's image, so its page is handed them."""
    uploaded = bot.services.emoji.known
    return {
        f"https://cdn.simcord.invalid/emojis/{uploaded[name].id}.png": (f"{name}.png", image)
        for name, image in pictures().items()
    }


async def _keep_company(
    env: simcord.Env,
    services: Services,
    page: Preview,
    companions: list[Companion],
    stopwatch: Callable[[], float],
) -> None:
    """Wakes the simulation only when there is something to do.

    The page loses a click that comes while the simulation is busy or has just been refreshed.
    """
    clock_set, changed = stopwatch(), False
    while True:
        await asyncio.sleep(_THINKING_SECONDS)
        before, clock_set = clock_set, stopwatch()
        env.backend.advance_clock(clock_set - before)
        with suppress(simcord.SetupError):  # The person is acting, so try again in a moment.
            if services.store.next_reminder_at <= env.now().timestamp():
                requests = len(env.http_requests)
                await env.settle()
                changed |= len(env.http_requests) > requests
            while any([await companion.act() for companion in companions]):
                changed = True
            if changed:
                await page.refresh()
                changed = False
