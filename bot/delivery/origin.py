"""The interaction that a delivery answers."""

from typing import NamedTuple

from bot.cards.live import LiveCard
from bot.discord_api.reply import Reply


class Origin(NamedTuple):
    reply: Reply
    pressed: LiveCard | None = None
    """The live card that the pressed message shows, or is about."""
    is_panel: bool = False
    """Whether the press was on a private menu or question about that card."""
