"""Telling a player that the bot can answer in their channel, but not speak by itself."""

from typing import Literal

from bot.ui.card import Card, Tone
from bot.ui.markup import small
from rules.model.phrases import N_, _

Obstacle = Literal["hidden", "muted", "no_connect", "private_thread", "not_in_server"]

_REMEDIES: dict[Obstacle, str] = {
    "hidden": N_(
        "**I cannot see this channel.** A moderator can let me in: Edit Channel, Permissions, "
        "then add me with View Channel and Send Messages."
    ),
    "muted": N_(
        "**I may not send messages here.** A moderator can allow it: Edit Channel, Permissions, "
        "then give me Send Messages and Send Messages in Threads."
    ),
    "no_connect": N_(
        "**I need Connect to write in a voice channel’s chat.** A moderator can allow it: Edit "
        "Channel, Permissions, then give me Connect."
    ),
    "not_in_server": N_(
        "**This server has my commands, but not me.** A moderator can add me with the invite "
        "link from whoever runs the bot."
    ),
    "private_thread": N_(
        "**I am not a member of this private thread.** Mention me in a message here, which adds me."
    ),
}


def access_card(obstacle: Obstacle) -> Card:
    meanwhile = _(
        "Until then you can play, but reminders wait for the next press, and I cannot send a "
        "pause or keep older cards up to date."
    )
    return Card(_(_REMEDIES[obstacle]), foot=small(meanwhile), tone=Tone.ASH)
