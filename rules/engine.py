"""The async front door: one action at a time for each game, and many games at once."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from rules.actions.erasure import Forget, erased
from rules.actions.mistakes import Undo
from rules.actions.moving import Move
from rules.actions.seats import renamed
from rules.actions.step import Action
from rules.actions.story import thread_named
from rules.model import invariants
from rules.model.base import NOBODY
from rules.model.dice import Dice, fair_dice
from rules.model.memory import recalling
from rules.model.phrases import _
from rules.model.refusals import AlreadyDone, no_such_game
from rules.model.state import Game, Moment, Result, Thread
from rules.play import UNSTARTED, play
from rules.store import NOWHERE, Home, Outcome, Store, Table

Clock = Callable[[], datetime]

CACHED_GAMES = 512
"""How many games stay in memory, at about 100 KB each."""


def system_clock() -> datetime:
    return datetime.now(UTC)


class Attempt(NamedTuple):
    """An action, with what the bot knows about who plays it and what they were shown."""

    account: int | None
    action: Action
    key: int | None = None
    player_name: str = ""
    place: int = 0
    precondition: Callable[[Game], None] | None = None
    """A pure check of the very game that the action is played on, which may raise to stop it."""
    thread: tuple[str, str] | Thread | None = None
    """The thread that it is played in, or its key and name."""
    recalled: Result | Moment | None = None
    """The past result or moment that it is about."""
    companion: int = NOBODY
    """The player who takes it, if that is a companion, who has no account."""


class Engine:
    """Plays actions against a store. A step is committed before anyone can see it."""

    def __init__(
        self, store: Store, *, dice: Dice | None = None, clock: Clock | None = None
    ) -> None:
        self._store = store
        self._dice = dice or fair_dice
        self._clock = clock or system_clock
        self._cache: LRUCache[int, Table] = LRUCache(CACHED_GAMES)
        # A lock lives exactly as long as somebody holds it or waits for it.
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def table(self, game_id: int) -> Table:
        """Return a game as last committed, or raise `NoGame`."""
        if table := self._cache.get(game_id):
            return table
        async with self._lock(game_id):
            return await self._load(game_id)

    async def start(
        self,
        game_id: int,
        account: int,
        action: Action,
        *,
        home: Home = NOWHERE,
        game: Game = UNSTARTED,
    ) -> Outcome:
        """Play `Start` under a new game id, or `Resume` on an imported `game`."""
        return await asyncio.shield(self._start(Table(game_id, game, {}, home), account, action))

    async def act(
        self, game_id: int, account: int | None, action: Action, *, key: int | None = None
    ) -> Outcome:
        """Play an action for an account, or raise a `Refusal`. The same `key` acts only once."""
        return await self.attempt(game_id, Attempt(account, action, key))

    async def attempt(self, game_id: int, attempt: Attempt) -> Outcome:
        # Shielded, so that a caller who gives up cannot free the lock in the middle of a commit.
        return await asyncio.shield(self._act(game_id, attempt))

    @asynccontextmanager
    async def paused(self, game_id: int) -> AsyncIterator[None]:
        """Hold a game still while its store is changed from outside, then read it afresh."""
        async with self._lock(game_id):
            try:
                yield
            finally:
                self._cache.pop(game_id, None)

    async def _start(self, table: Table, account: int, action: Action) -> Outcome:
        async with self._lock(table.id):
            if await self._store.load(table.id):
                raise AlreadyDone(_("That game has already been started."))
            return await self._commit(self._play(table, Attempt(account, action)), None)

    async def _act(self, game_id: int, attempt: Attempt) -> Outcome:
        async with self._lock(game_id):
            table = await self._load(game_id)
            # Either may hold words that were read just before their author was forgotten.
            action, recalled = erased((attempt.action, attempt.recalled), table.game.forgotten)
            attempt = attempt._replace(action=action)
            if recalled:
                table = replace(table, game=recalling(table.game, recalled))
            if attempt.precondition:
                attempt.precondition(table.game)
            if isinstance(attempt.action, Undo) and table.game.undoable:
                before = await self._store.before_step(game_id, table.game.undoable[-1].step)
                attempt = attempt._replace(action=attempt.action.but(before=before))
            return await self._commit(self._play(table, attempt), attempt.key)

    def _play(self, table: Table, attempt: Attempt) -> Outcome:
        action, players, by = attempt.action, table.players, attempt.companion
        if attempt.account is not None:
            by = table.player_for(attempt.account)
            if attempt.account not in players:
                players = {**players, attempt.account: by}
        known = renamed(table.game, by, attempt.player_name)
        thread = attempt.thread
        if isinstance(thread, tuple):
            thread = thread_named(*thread, by)
        game, entry = play(known, action, by=by, now=self._clock(), dice=self._dice, thread=thread)
        home = table.home._replace(channel=action.to) if isinstance(action, Move) else table.home
        if isinstance(action, Forget):
            players = {other: player for other, player in players.items() if player != by}
        after = Table(table.id, game, players, home)
        outcome = Outcome(table, after, entry, attempt.player_name, attempt.place)
        is_an_answer = outcome.changes_only_conflicts and game.last_id == table.game.last_id
        (invariants.check_conflicts if is_an_answer else invariants.check)(game)
        return outcome

    async def _commit(self, outcome: Outcome, key: int | None) -> Outcome:
        try:
            await self._store.commit(outcome, key)
        except BaseException:
            self._cache.pop(outcome.table.id, None)  # Only the store knows what it kept.
            raise
        self._cache[outcome.table.id] = outcome.table
        return outcome

    async def _load(self, game_id: int) -> Table:
        if table := self._cache.get(game_id):
            return table
        if (table := await self._store.load(game_id)) is None:
            raise no_such_game()
        self._cache[game_id] = table
        return table

    def _lock(self, game_id: int) -> asyncio.Lock:
        return self._locks.setdefault(game_id, asyncio.Lock())
