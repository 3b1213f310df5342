"""Who has to be fetched to the table, and who is there already."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from rules.model.state import Game

BY_POST = timedelta(minutes=10)
"""A wait of this length or more comes with reminders: nobody is watching the card."""

STILL_WATCHING = timedelta(minutes=10)


def is_by_post(game: Game) -> bool:
    return game.settings.wait >= BY_POST.total_seconds()


def worth_a_ping(game: Game, players: Iterable[int], now: datetime) -> list[int]:
    if game.settings.pings == "never":
        return []
    if game.settings.pings == "always" or is_by_post(game):
        return list(players)
    watching = {last.id for last in game.activity if now - last.at <= STILL_WATCHING}
    return [player for player in players if player not in watching]
