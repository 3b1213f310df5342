"""What the engine needs of storage, and a store that lives in memory."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

from rules.model.events import Entry
from rules.model.refusals import already_done
from rules.model.state import Game


class Home(NamedTuple):
    """Where a game lives. The rules never read it."""

    server: int
    channel: int

    @classmethod
    def lobby_of(cls, server: int) -> "Home":
        """The home of the hidden game with a server's own villains. No real channel is negative."""
        return cls(server, -server)

    @classmethod
    def outside_servers(cls, channel: int) -> "Home":
        """Each direct or group message counts as a server of its own, with a negative id."""
        return cls(-channel, channel)

    @property
    def is_in_a_server(self) -> bool:
        return self.server >= 0

    @property
    def is_lobby(self) -> bool:
        return self.channel < 0


NOWHERE = Home(0, 0)


@dataclass(frozen=True)
class Table:
    """A game, and the map from outside accounts to the game's own player ids."""

    id: int
    game: Game
    players: Mapping[int, int]
    home: Home = NOWHERE

    def player_for(self, account: int) -> int:
        """The id that an account plays under, or would get by acting now."""
        return self.players.get(account, self.game.last_player + 1)


@dataclass(frozen=True, eq=False)
class Outcome:
    """One step: the table before it and after it, and what happened."""

    before: Table
    table: Table
    entry: Entry
    actor: str = ""
    """The actor's display name, since a channel's manager may have none in the game."""
    place: int = 0
    """The channel or thread where the step was taken, or 0."""

    @property
    def game(self) -> Game:
        return self.table.game

    @cached_property
    def changed(self) -> set[str]:
        """The names of the game's fields that the step replaced."""
        was = vars(self.before.game)
        return {name for name, now in vars(self.game).items() if now is not was[name]}

    @property
    def changes_only_conflicts(self) -> bool:
        """Whether only open conflicts changed, as with a vote or a gamble, which most steps are."""
        return self.changed <= {"conflicts", "step", "last_id", "undoable", "activity"}

    @property
    def forgotten(self) -> set[int]:
        """The ids of the author whom this step erased, if it erased one."""
        return self.before.game.selves(self.entry.by) if "forgotten" in self.changed else set()

    @property
    def can_be_undone(self) -> bool:
        return bool(self.game.undoable) and self.game.undoable[-1].step == self.entry.step


class Store(Protocol):
    async def load(self, game_id: int) -> Table | None:
        """Return the table as last committed."""

    async def commit(self, outcome: Outcome, key: int | None) -> None:
        """Keep a step whole or not at all. Raise `AlreadyDone` if `key` has been seen."""

    async def before_step(self, game_id: int, step: int) -> Game | None:
        """Return the game as it stood before a step that is listed in `Game.undoable`."""


class MemoryStore:
    """A store that lasts as long as the process."""

    def __init__(self) -> None:
        self._tables: dict[int, Table] = {}
        self._undo: defaultdict[int, dict[int, Game]] = defaultdict(dict)
        self._keys: set[int] = set()

    async def load(self, game_id: int) -> Table | None:
        return self._tables.get(game_id)

    async def commit(self, outcome: Outcome, key: int | None) -> None:
        if key in self._keys:
            raise already_done()
        if key is not None:
            self._keys.add(key)
        game_id = outcome.table.id
        self._tables[game_id] = outcome.table
        known = {**self._undo[game_id], outcome.entry.step: outcome.before.game}
        self._undo[game_id] = {u.step: known[u.step] for u in outcome.game.undoable}

    async def before_step(self, game_id: int, step: int) -> Game | None:
        return self._undo[game_id].get(step)
