"""A game behind a real engine, with dice and a clock that the test holds."""

import asyncio
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from rules import Cast, CreateCharacter, Declare, Engine, Join, MemoryStore, Start
from rules.actions.characters import Ready
from rules.actions.deaths_door import HoldDeadly
from rules.actions.importing import Resume, portable
from rules.actions.mistakes import Adjust
from rules.model.base import find

# Accounts. They are the player ids too, since a test seats people in this order.
ANN, BO, CY, DI, EVE, FAY = range(1, 7)
CLOCK = None
DAWN = datetime(2030, 1, 1, tzinfo=UTC)
NAMES = ("Ann", "Bo", "Cy", "Di", "Eve", "Fay", "Gil", "Hal")
TRAITS = (("Sword", 2), ("Horse", 1), ("Love", 3), ("Oath", 2))
POOL_TRAITS = (("Sword", 2), ("Horse", 1), ("Love", 0), ("Oath", 2))


def run(coroutine):
    """Like `asyncio.run`, whose signal handling would take longer than the step itself."""
    with closing(asyncio.new_event_loop()) as loop:
        return loop.run_until_complete(coroutine)


class Sitting:
    """Ann hosts. Unless `bare`, each player has a knight in play: Pool 4, or 6 under a GM."""

    def __init__(self, players=3, *, bare=False, **start):
        self.now = DAWN
        self.faces = []
        self.store = MemoryStore()
        self.engine = Engine(self.store, dice=self.throw, clock=lambda: self.now)
        self.id = 1
        self.last = run(self.engine.start(self.id, ANN, Start(player_name="Ann", **start)))
        for player in range(ANN, players + 1):
            if player != ANN:
                self.do(player, Join(player_name=NAMES[player - 1]))
            if not bare and player != self.game.gm:
                self.knight(player)

    def throw(self, count):
        """The scripted faces, and then 2s."""
        return [self.faces.pop(0) if self.faces else 2 for _ in range(count)]

    @property
    def game(self):
        return self.last.game

    def do(self, by, *actions):
        for action in actions:
            self.last = run(self.engine.act(self.id, by, action))

    def refuses(self, by, action, refusal, saying=None):
        with pytest.raises(refusal, match=saying or r"\w") as caught:
            self.do(by, action)
        assert "None" not in str(caught.value)
        assert run(self.engine.table(self.id)) == self.last.table

    def events(self, kind):
        """The latest step's events of one kind."""
        return [event for event in self.last.entry.events if isinstance(event, kind)]

    def changes(self, kind):
        return [event.change for event in self.events(kind)]

    def wait(self, seconds=None):
        self.now += timedelta(seconds=seconds or self.game.settings.wait)

    def sheet(self, player):
        return self.game.character_of(player)

    def pools(self):
        return [player.character.pool for player in self.game.players if player.character]

    def result(self, result):
        return find(self.game.results, result)

    def knight(self, player, name=None):
        traits = POOL_TRAITS if self.game.ruleset.has_gm else TRAITS
        name = name or f"Sir {NAMES[player - 1]}"
        self.do(player, CreateCharacter(name=name, traits=traits), Ready())

    def set_pools(self, *pools):
        owners = [player.id for player in self.game.players if player.character]
        for player, pool in zip(owners, pools, strict=True):
            self.do(player, Adjust(reason="For the test", to=pool))

    def cast(self, player, *faces):
        """Let the wait run out, cast, and return the result's id."""
        self.wait()
        self.faces = list(faces)
        self.do(player, Cast())
        return self.game.results[-1].id

    def win(self, player, **intention):
        self.do(player, Declare(trait="Sword", **intention))
        return self.cast(player, 1)

    def fail(self, player, **intention):
        self.do(player, Declare(**intention))
        return self.cast(player)

    def door(self, player):
        """Fail, which gains a die, and go to death's door. Return the door's id."""
        self.do(player, HoldDeadly(result=self.fail(player)))
        return self.game.door_of(player).id

    def move_house(self, importer, **resume):
        """Import the game as a new one, and play on there."""
        self.id += 1
        action = Resume(player_name="Importer", **resume)
        started = self.engine.start(self.id, importer, action, game=portable(self.game))
        self.last = run(started)
