"""Who is behind each player id in a journal."""

from bot.chronicle.stand_ins import PLAYER, stand_in
from rules.model.events import Entry, SeatChanged, events_in
from rules.model.state import Game
from rules.model.text import Name


class Players:
    def __init__(self, game: Game, entries: list[Entry]) -> None:
        self._names = {event.player: event.name for event in events_in(entries, SeatChanged)}
        self._names |= {player.id: player.name for player in game.everyone}
        # `Game.selves` for everyone in one pass, as an import may bring thousands of successions.
        self._latest: dict[int, int] = {}
        for succession in reversed(game.successions):
            self._latest[succession.former] = self.latest_self(succession.player)

    def latest_self(self, player: int) -> int:
        """The id under which a player now plays, if an import has given them another."""
        return self._latest.get(player, player)

    def name(self, player: int) -> Name:
        """The latest name that this id went by."""
        name = self._names.get(player)
        return name if name and name.text else stand_in(PLAYER)
