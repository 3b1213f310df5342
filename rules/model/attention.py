"""The pace of a table, and when those who are needed are pinged."""

from datetime import datetime, timedelta

from rules.model.base import find
from rules.model.state import Game, Wait

BY_POST = timedelta(minutes=10)
"""A wait of this length or more is play by post: nobody is watching the card."""

IDLE = timedelta(hours=1)


def is_by_post(game: Game) -> bool:
    return game.settings.wait >= BY_POST.total_seconds()


def is_live(wait: Wait) -> bool:
    """Whether a wait is at a live pace. It keeps the pace at which it began."""
    return wait.deadline - wait.began < BY_POST


def half_of(wait: Wait) -> timedelta:
    return (wait.deadline - wait.began) / 2


def pings_at_once(game: Game) -> bool:
    return game.settings.pings == "always" or (game.settings.pings == "auto" and is_by_post(game))


def is_idle(game: Game, player: int, now: datetime) -> bool:
    last = find(game.activity, player)
    return last is None or now - last.at >= IDLE
