"""The checks, in order. None writes to the database, or logs in to the gateway."""

import asyncio
import shutil
from collections.abc import Iterator
from pathlib import Path

import discord

from bot.hosting.doctor.channel import read_channel_id, try_channel
from bot.hosting.doctor.finding import Finding
from bot.hosting.doctor.games import check_games
from bot.hosting.doctor.installation import (
    check_install_settings,
    check_message_content,
    check_user_install,
)
from bot.hosting.errors import HostError, explaining_errors
from bot.hosting.logins import invite_link, reaching_discord, use_api
from bot.hosting.settings import Settings, load_settings
from bot.storage.backups import backup_folder
from bot.storage.file_lock import check_sound, check_writable
from bot.storage.files import StorageError

_SPARE_BYTES = 50_000_000
_TIMEOUT_SECONDS = 30


def examine(channel: str | None) -> Iterator[Finding]:
    """Each check in turn: what it found, or how to mend it."""
    channel_id = None if channel is None else read_channel_id(channel)
    try:
        settings = load_settings()
    except HostError as error:
        yield Finding("FAIL", f"Settings: {error}")
        return
    yield Finding("ok", "Settings: they can be read.")
    yield from _checks("Database", _database(settings.poolaris_database))
    application = None
    try:
        with reaching_discord():
            bot, application = asyncio.run(asyncio.wait_for(_log_in(settings), _TIMEOUT_SECONDS))
    except HostError as error:
        yield Finding("FAIL", f"Token: {error}")
    else:
        invite = invite_link(application.id)
        yield Finding("ok", f"Token: Discord accepts it, for {bot}. Invite: {invite}")
        yield check_install_settings(application)
        yield check_user_install(application)
        yield check_message_content(application)
    if channel_id is None:
        return
    if application:
        yield from _checks("Channel", try_channel(settings.token, channel_id))
    else:
        yield Finding("note", "Channel: no card is tried until the token’s check passes.")


def _checks(name: str, findings: Iterator[Finding]) -> Iterator[Finding]:
    try:
        yield from findings
    except HostError as error:
        yield Finding("FAIL", f"{name}: {error}")


def _database(path: Path) -> Iterator[Finding]:
    with explaining_errors("the database", path):
        check_writable(path)
        if not path.exists():
            yield Finding("ok", f"Database: {path} will be created at the first start.")
            return
        version = check_sound(path)
        if shutil.disk_usage(path).free < path.stat().st_size + _SPARE_BYTES:
            raise StorageError("its disk has no room for a backup, so free some space")
        backups = len(list(backup_folder(path).glob("*.db")))
    yield Finding(
        "ok", f"Database: {path} is intact, in format {version}. Backups beside it: {backups}."
    )
    yield from _checks("Games", check_games(path))


async def _log_in(settings: Settings) -> tuple[str, discord.AppInfo]:
    """The bot's name, and its application."""
    token = settings.token
    use_api(settings)
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(token)  # This is no gateway login, so it spends none of the allowance.
        application = client.application
        assert application is not None
        if application.interactions_endpoint_url:
            raise HostError(
                "Discord sends this bot’s presses elsewhere, so clear the Interactions Endpoint "
                "URL in the developer portal."
            )
        return str(client.user), application
