"""Discord's ids and accounts, and the bot's own."""

import itertools
import time

DISCORD_EPOCH_MS = 1_420_070_400_000
APPLICATION_ID = 900_000_000_000_000_001
LONG_AGO = "2020-01-01T00:00:00+00:00"

_serials = itertools.count()


def new_id():
    """A snowflake for this moment: discord.py reads an interaction's age from its id."""
    return (int(time.time() * 1000) - DISCORD_EPOCH_MS) << 22 | next(_serials) % (1 << 22)


def account(user_id, name, **fields):
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None, **fields}


def member(user, **fields):
    return {"user": user, "roles": [], "flags": 0, "joined_at": LONG_AGO, **fields}


BOT_ACCOUNT = account(APPLICATION_ID, "Poolaris", bot=True)
INSTALL_SETTINGS = {"scopes": ["applications.commands", "bot"], "permissions": "274877959168"}
APPLICATION = {
    "id": str(APPLICATION_ID),
    "name": "Poolaris",
    "description": "",
    "icon": None,
    "flags": 0,
    "bot_public": True,
    "bot_require_code_grant": False,
    "verify_key": "",
    "integration_types_config": {"0": {"oauth2_install_params": INSTALL_SETTINGS}},
    "owner": account(APPLICATION_ID + 1, "Owner"),
}
