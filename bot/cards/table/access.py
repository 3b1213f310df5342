"""Telling a player that the bot can answer in their channel, but not speak by itself."""

from typing import Literal

from bot.ui.card import Button, Card, Tone, rows
from bot.ui.controls import does
from bot.ui.markup import small
from rules.model.phrases import N_, _

Obstacle = Literal["hidden", "muted", "no_connect", "private_thread", "not_in_server", "no_server"]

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
        "**I am not in this server, so I can only answer you.** The buttons work for everyone "
        "here. A moderator can add me with the invite link from whoever runs the bot."
    ),
    "no_server": N_(
        "**Outside a server I can only answer you.** Friends need not install me: the buttons "
        "work for everyone here."
    ),
    "private_thread": N_(
        "**I am not a member of this private thread.** Mention me in a message here, which adds me."
    ),
}


def access_card(obstacle: Obstacle) -> Card:
    meanwhile = _(
        "You can play, but I send no reminders here, and no `pause`. After 15 minutes a card "
        "updates only when someone presses it."
    )
    return Card(_(_REMEDIES[obstacle]), foot=small(meanwhile), tone=Tone.ASH)


def more_to_come_card() -> Card:
    return Card(
        _("There is more to show, but I can send only a few messages for each press here."),
        controls=rows(Button(_("Show the rest"), does("show_rest"), "primary")),
        tone=Tone.ASH,
    )


def forced_private_card() -> Card:
    return Card(
        _(
            "**Discord showed that to you alone, and a table cannot play on cards that only one "
            "person sees.** You may lack Use External Apps here, or slow mode or AutoMod may be "
            "in the way. A moderator can change that, or add me to this server. Or play in a "
            "group message."
        ),
        foot=small(_("What the table has missed comes with my next answer that all can see.")),
        tone=Tone.BLOOD,
    )
