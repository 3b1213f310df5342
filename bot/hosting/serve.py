"""`poolaris run`: from the settings to a connected bot, and from a signal to a clean stop."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bot.hosting.client import HostedClient
from bot.hosting.errors import explaining_errors
from bot.hosting.health import pulse_file, send_pulse
from bot.hosting.logins import account_link, invite_link, reaching_discord, use_api
from bot.hosting.logs import start_logging
from bot.hosting.settings import Settings
from bot.jobs.imports import DEFAULT_QUOTA_MB
from bot.storage.file_lock import locked_and_checked
from bot.storage.schema import migrate

if sys.platform == "win32":
    from asyncio import run
else:
    from uvloop import run

log = logging.getLogger(__name__)


def serve(settings: Settings, create_bot: Callable[[Path], HostedClient]) -> None:
    token, database = settings.token, settings.poolaris_database
    with explaining_errors("the database", database), locked_and_checked(database):
        migrate(database)
        use_api(settings)
        bot = create_bot(database)
        bot.services.importer.quota_mb = settings.poolaris_server_quota_mb or DEFAULT_QUOTA_MB
        start_logging(token)
        tune_garbage_collector()
        with reaching_discord(), suppress(KeyboardInterrupt):
            run(_until_stopped(bot, settings))


def tune_garbage_collector() -> None:
    """Collect less often. By default, each press's short-lived objects start a collection."""
    gc.freeze()
    gc.set_threshold(20_000, 2, 5)


async def _until_stopped(bot: HostedClient, settings: Settings) -> None:
    stop = asyncio.Event()
    for signal_number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has only Ctrl+C, as KeyboardInterrupt.
            asyncio.get_running_loop().add_signal_handler(signal_number, stop.set)
    async with bot:
        running = asyncio.create_task(_connect(bot, settings))
        running.add_done_callback(lambda _: stop.set())
        pulsing = asyncio.create_task(_pulse(bot))
        try:
            await stop.wait()
        finally:
            pulsing.cancel()
            running.cancel()
            pulse_file(bot.services.database.path).unlink(missing_ok=True)
        if not running.done():
            log.info("stopping")
    # Only once the bot is closed: a shard that is logging in again swallows the cancellation.
    with suppress(asyncio.CancelledError):
        await running


async def _connect(bot: HostedClient, settings: Settings) -> None:
    await bot.login(settings.token)
    print(f"Invite the bot to a server: {invite_link(bot.application_id or 0)}", flush=True)
    if link := account_link(bot.application):
        print(f"Or install it on an account, to play in any chat: {link}", flush=True)
    await bot.logins.prepare(settings.poolaris_gateway_url)
    await bot.connect()


async def _pulse(bot: HostedClient) -> None:
    await bot.wait_until_ready()
    while True:
        if not any(shard.is_closed() for shard in bot.shards.values()):
            await send_pulse(bot.services.database)
        await asyncio.sleep(bot.services.timing.pulse)
