"""The bot's timers. Tests of the real process shorten them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Timing:
    tick: float = 15
    """Seconds between checks for due work. No wait is shorter, so none ends unnoticed."""
    defer_after: float = 2
    """Seconds until a reply is deferred. Discord wants the first answer within three."""
    late_after: float = 1.5
    """The age on arrival at which an interaction's player may have seen it fail."""
    timeout: float = 8
    """The timeout of a request to Discord, in seconds."""
    requests_a_second: float = 36
    """The bot's own request rate. Discord allows 50, and a burst must fit under that too."""
    ready_after: float = 2
    """Seconds with no further server from the gateway, after which the bot counts as ready."""
    pulse: float = 20  # Seconds between renewals of the file that the health check reads.
