"""Reaching Discord, and pacing logins: past the day's allowance Discord resets the token."""

import asyncio
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.hosting.errors import BadSetting, HostError
from bot.hosting.settings import Settings

if TYPE_CHECKING:
    from discord.types.gateway import SessionStartLimit

log = logging.getLogger(__name__)

PERMISSIONS = 274877959168
"""View channels, send messages, send in threads, embed links, attach files."""
INVITED_WITH = PERMISSIONS | discord.Permissions.read_message_history.flag
"""What the invite asks for. Only Keep from here reads history, so that one is optional."""

_FREE_LOGINS_A_SHARD = 10
_BETWEEN_SHARDS = 5.0


def invite_link(application_id: int) -> str:
    scopes = ("bot", "applications.commands")
    permissions = discord.Permissions(INVITED_WITH)
    return discord.utils.oauth_url(application_id, permissions=permissions, scopes=scopes)


def account_link(application: discord.AppInfo | None) -> str | None:
    """The link that installs the app on a person's account, if it has User Install on."""
    if not (application and application.user_integration_config):
        return None
    link = discord.utils.oauth_url(application.id, scopes=["applications.commands"])
    return f"{link}&integration_type=1"


def use_api(settings: Settings) -> None:
    if settings.poolaris_api_url:
        Route.BASE = settings.poolaris_api_url


@contextmanager
def reaching_discord() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise BadSetting(
            "Discord does not accept DISCORD_TOKEN: press Reset Token on the Bot page of the "
            "developer portal, and copy the new one."
        ) from None
    except discord.HTTPException as error:
        raise HostError(
            f"Discord answered with error {error.status}, so try again later."
        ) from None
    except discord.GatewayNotFound:
        raise HostError("Discord did not name its gateway, so try again later.") from None
    except discord.ConnectionClosed as error:
        raise HostError(f"Discord closed the connection with code {error.code}.") from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise HostError(_untrusted(error)) from None
    except (aiohttp.ClientError, OSError):
        raise HostError(f"Cannot reach Discord at {Route.BASE}, so check the network.") from None


def _untrusted(error: aiohttp.ClientConnectorCertificateError) -> str:
    reason = getattr(error.certificate_error, "verify_message", "it is not trusted").rstrip(".")
    # python.org's Python for macOS comes with no certificates, and does not use the system's.
    remedy = (
        "run “Install Certificates.command”, in Python’s folder under Applications"
        if sys.platform == "darwin"
        else "install or update the system’s certificates (on Linux, the package ca-certificates)"
    )
    return f"Cannot verify the certificate of {error.host} ({reason}), so {remedy}."


def login_delay(allowance: "SessionStartLimit", shards: int) -> float:
    """Seconds until the next login: none for the day's first, then the rest spread evenly.

    Discord keeps the count, so it holds across restarts and even across a lost volume.
    """
    remaining, until_reset = allowance["remaining"], allowance["reset_after"] / 1000
    if remaining <= shards:
        return until_reset
    if allowance["total"] - remaining < _FREE_LOGINS_A_SHARD * shards:
        return 0
    return until_reset * shards / remaining


class Logins:
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._shards_to_launch = 0
        self._not_before: float | None = None

    async def prepare(self, gateway_override: str | None) -> None:
        """Learn the gateway and the number of shards, and wait until they may all log in."""
        shards, gateway, allowance = await self._client.http.get_bot_gateway()
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_override or gateway)
        self._client.shard_count = self._shards_to_launch = shards
        await self._wait(login_delay(allowance, shards))

    async def before_login(self, *, initial: bool) -> None:
        if self._shards_to_launch:
            self._shards_to_launch -= 1
            await self._wait(0 if initial else _BETWEEN_SHARDS)
        else:
            _, _, allowance = await self._client.http.get_bot_gateway()
            await self._wait(max(_BETWEEN_SHARDS, login_delay(allowance, 1)))

    async def _wait(self, delay: float) -> None:
        # discord.py gives up on a long wait and asks again, so the wait must not start over.
        now = asyncio.get_running_loop().time()
        self._not_before = self._not_before or now + delay
        if delay > _BETWEEN_SHARDS:
            log.warning("waiting to spare the day's logins", extra={"facts": {"seconds": delay}})
        await asyncio.sleep(self._not_before - now)
        self._not_before = None
