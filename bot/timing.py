"""The bot's timers. Tests of the real process shorten them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Timing:
    tick: float = 15
    """Seconds between looks at what is owed. No wait is shorter, so none ends unnoticed."""
    defer_after: float = 2
    """Discord wants an interaction's first answer within three seconds."""
    late_after: float = 1.5
    """The age on arrival at which an interaction's player may have seen it fail."""
    timeout: float = 8
    """Seconds for which a request to Discord is waited for."""
    requests_a_second: float = 36
    """Discord allows 50. A burst and a second's worth together stay under that."""
    ready_after: float = 2
    """Seconds with no further server from the gateway, after which the bot counts as ready."""
    pulse: float = 20  # Seconds between renewals of the file that the health check reads.
