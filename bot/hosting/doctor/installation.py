"""The application in the developer portal: what Add App installs, and its Message Content."""

import discord

from bot.discord_api.history import has_message_content
from bot.hosting.doctor.finding import Finding
from bot.hosting.logins import PERMISSIONS, account_link

_NEEDED = discord.Permissions(PERMISSIONS)
_PORTALS_NAMES = {"read_messages": "View Channels"}
_WHERE = "On the developer portal’s Installation page"


def check_install_settings(application: discord.AppInfo) -> Finding:
    if application.custom_install_url:
        return Finding(
            "note",
            "Install: Add App opens your own link, so see that it asks for what the invite does.",
        )
    for_servers = application.guild_integration_config
    if application.user_integration_config and not for_servers:
        return _fault("cannot add the bot to a server", "tick Guild Install")
    defaults = (for_servers and for_servers.oauth2_install_params) or application.install_params
    if defaults is None:
        return Finding("ok", "Install: there are no default settings, so use the invite.")
    if "bot" not in defaults.scopes:
        return _fault(
            "adds the commands without the bot, which can then only reply",
            f"give Guild Install the scope bot and the permissions {_names(_NEEDED)}",
        )
    missing = _NEEDED & ~defaults.permissions
    if missing.value and not defaults.permissions.administrator:
        return _fault(
            "leaves out permissions that the bot needs", f"give Guild Install {_names(missing)}"
        )
    return Finding("ok", "Install: Add App adds the bot, with the permissions that it needs.")


def check_user_install(application: discord.AppInfo) -> Finding:
    if link := account_link(application):
        return Finding("ok", f"Accounts: players can install the app on their own, at {link}")
    return Finding(
        "note",
        "Accounts: User Install is off, so the bot cannot play in a group DM or in a server that "
        f"lacks it. {_WHERE}, tick User Install, and restart the bot.",
    )


def check_message_content(application: discord.AppInfo) -> Finding:
    if has_message_content(application.flags):
        return Finding(
            "ok",
            "Posts: Message Content is on, so Keep from here works wherever the bot has Read "
            "Message History.",
        )
    return Finding(
        "note",
        "Posts: Message Content is off, so Keep from here reads nothing. To offer it, switch on "
        "Message Content Intent on the developer portal’s Bot page, and restart the bot.",
    )


def _fault(problem: str, remedy: str) -> Finding:
    return Finding("FAIL", f"Install: Add App {problem}. {_WHERE}, {remedy}.")


def _names(permissions: discord.Permissions) -> str:
    granted = (name for name, is_set in permissions if is_set)
    return ", ".join(_PORTALS_NAMES.get(name, name.replace("_", " ").title()) for name in granted)
