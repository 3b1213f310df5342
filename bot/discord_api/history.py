"""Reading a channel's messages, only when a member asks. The bot subscribes to none."""

import discord

from bot.discord_api.channels import PAGE, Channels
from bot.discord_api.places import place_of
from bot.discord_api.requests import RequestFailed
from rules.model.phrases import _
from rules.model.refusals import NotAllowed

MOST_MESSAGES = 1000


def has_message_content(flags: discord.ApplicationFlags) -> bool:
    """Whether the developer portal's switch is on. Without it every message comes empty."""
    return flags.gateway_message_content or flags.gateway_message_content_limited


def is_proxied(message: discord.Message, interaction: discord.Interaction) -> bool:
    """Whether another app's webhook posted this for someone, as PluralKit does."""
    is_ours = interaction.application_id in (message.webhook_id, message.application_id)
    return message.webhook_id is not None and not is_ours and message.interaction_metadata is None


def check_may_read(interaction: discord.Interaction) -> None:
    """Refuse if history cannot be read, naming every cause, since different people mend them."""
    place, instead = place_of(interaction), _("Add to chronicle still keeps one post at a time.")
    if place.lacks_the_bot:
        raise NotAllowed(_("I can read earlier posts only in a server that has added me."), instead)
    causes = []
    if not has_message_content(interaction.client.application_flags):
        causes.append(
            _(
                "I cannot read posts, since Message Content is off. Whoever runs the bot can turn "
                "it on: on the Bot page of Discord’s developer portal, switch on Message Content "
                "Intent, then restart the bot."
            )
        )
    is_shut_out = place.obstacle in ("hidden", "no_connect")
    if is_shut_out or not interaction.app_permissions.read_message_history:
        causes.append(
            _(
                "I may not read earlier messages here. Someone who manages this server can let me "
                "into this channel, and give me the permission Read Message History."
            )
        )
    if not interaction.permissions.read_message_history:
        causes.append(_("You need the permission Read Message History here for that."))
    if causes:
        raise NotAllowed(*causes, instead)


async def read_history(
    channels: Channels, interaction: discord.Interaction, first: int, last: int | None
) -> list[discord.Message]:
    """The messages of this place from `first` to `last`, oldest first, up to `MOST_MESSAGES`."""
    messages: list[discord.Message] = []
    while len(messages) < MOST_MESSAGES:
        try:
            page = await channels.page_after(
                interaction, messages[-1].id if messages else first - 1
            )
        except RequestFailed:
            raise NotAllowed(
                _(
                    "Discord did not give me the messages, so nothing was kept. Try again in a "
                    "moment. In a private thread, mention me first to let me in."
                )
            ) from None
        messages += page
        if len(page) < PAGE or (last and page[-1].id >= last):
            break
    return [message for message in messages if last is None or message.id <= last]
