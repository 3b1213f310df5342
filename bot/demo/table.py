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
from bot.discord_api.emoji import pictures
from bot.hosting.errors import HostError
from bot.locales import language
from rules.model.dice import Dice
from rules.model.phrases import LanguageCode, _, speaking

_CLOCK_STEP = 0.5
_IDLE_GUESTS = (2, 3)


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
        bot.services.forced_language = code
        env: simcord.Env = simcord.Env(bot, settle_timeout=15)
        env.backend.bot_user.name = "Poolaris"
        async with AsyncExitStack() as leaving:
            leaving.push_async_callback(env.shutdown)
            leaving.push_async_callback(bot.close)
            await env.start()
            with speaking(language(code)):
                title, place, guest = _("Practice table"), _("the-far-north"), _("Guest")
                greeting = _(
                    "Welcome! Nothing here reaches Discord. Start a game, and press **Play with "
                    "companions**. Or play for the other guests too, under **Viewing as**."
                )
            server = env.create_guild(str(title))
            channel = server.create_text_channel(str(place))
            names = (str(guest), *(f"{guest} {number}" for number in _IDLE_GUESTS))
            you, *others = (server.add_member(env.create_user(name)) for name in names)
            await others[0].send(channel, greeting)
            await you.slash(channel, "poolaris help")
            page = await leaving.enter_async_context(
                env.preview(
                    channel,
                    viewers=[you, *others],
                    layout="channel",
                    port=port,
                    assets=dice_pictures(bot),
                )
            )
            clock = asyncio.create_task(_keep_time(env, stopwatch))
            leaving.push_async_callback(asyncio.wait, [clock])
            leaving.callback(clock.cancel)
            yield page


def dice_pictures(bot: Poolaris) -> dict[str, tuple[str, bytes]]:
    """The simulated Discord keeps no emoji's image, so its page is handed them."""
    uploaded = bot.services.emoji.known
    return {
        f"https://cdn.simcord.invalid/emojis/{uploaded[name].id}.png": (f"{name}.png", image)
        for name, image in pictures().items()
    }


async def _keep_time(env: simcord.Env, stopwatch: Callable[[], float]) -> None:
    """The bot runs only on the visitor's clicks, since the page loses one while it is busy."""
    clock_set = stopwatch()
    while True:
        await asyncio.sleep(_CLOCK_STEP)
        before, clock_set = clock_set, stopwatch()
        env.backend.advance_clock(clock_set - before)
