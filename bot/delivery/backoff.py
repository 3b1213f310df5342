"""The one retry policy, for posts and edits alike."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.discord_api.requests import NotPermitted, NotThere, RequestFailed

_LONGEST_PAUSE = timedelta(hours=1)
_GIVEN_UP_AFTER = timedelta(days=7)


@dataclass(frozen=True)
class Backoff:
    """An outage is tried again at every tick. A refusal waits as long as it has lasted so far."""

    failing_since: datetime
    retry_at: datetime
    was_refused: bool = False
    is_given_up: bool = False


def backing_off(earlier: Backoff | None, failure: RequestFailed, now: datetime) -> Backoff:
    if isinstance(failure, NotThere):
        return Backoff(now, now, is_given_up=True)
    since = earlier.failing_since if earlier else now
    is_shut_out = failure.is_refusal or isinstance(failure, NotPermitted)
    pause = min(now - since, _LONGEST_PAUSE) if is_shut_out else timedelta()
    return Backoff(since, now + pause, failure.is_refusal, now - since > _GIVEN_UP_AFTER)


def is_due(backoff: Backoff | None, now: datetime) -> bool:
    return backoff is None or (backoff.retry_at <= now and not backoff.is_given_up)
