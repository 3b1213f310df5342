import asyncio

import pytest

from rules import Cast, CreateCharacter, Declare, Engine, MemoryStore, Refusal, Start, engine
from rules.actions.mistakes import Adjust
from rules.actions.step import Action
from rules.actions.traits import AddTrait, LowerTrait
from rules.model.events import Rolled
from rules.model.invariants import BrokenGame
from rules.model.refusals import AlreadyDone, NoGame
from rules.store import Home, Outcome
from tests.rules.sitting import ANN, TRAITS


class SlowStore(MemoryStore):
    """Yields in every commit. It can hold game 1's commits back, or fail after one."""

    def __init__(self):
        super().__init__()
        self.loads = []
        self.entered = asyncio.Event()
        self.gate = asyncio.Event()
        self.gate.set()
        self.fault = None

    async def load(self, game_id):
        self.loads.append(game_id)
        return await super().load(game_id)

    async def commit(self, outcome, key):
        await asyncio.sleep(0)
        if outcome.table.id == 1 and not self.gate.is_set():
            self.entered.set()
            await self.gate.wait()
        fault, self.fault = self.fault, None
        if fault != "before":
            await super().commit(outcome, key)
        if fault:
            raise OSError("the disk is full")


@pytest.fixture
async def store():
    return SlowStore()


@pytest.fixture
async def games(store, monkeypatch):
    """An engine whose game 1 has a roll of no dice ready to cast, with a Pool of 4."""
    monkeypatch.setattr(engine, "CACHED_GAMES", 2)
    games = Engine(store)
    await start(games, 1)
    await games.act(1, ANN, CreateCharacter(name="Vega", traits=TRAITS))
    await games.act(1, ANN, Declare())
    store.loads.clear()
    return games


async def start(games, game_id, **more):
    return await games.start(game_id, ANN, Start(player_name="Ann"), **more)


async def pool(games):
    return (await games.table(1)).game.characters[0].pool


async def held_cast(games, store):
    store.gate.clear()
    casting = asyncio.create_task(games.act(1, ANN, Cast()))
    await store.entered.wait()
    return casting


async def test_two_casts_at_once_roll_once(games):
    casts = [games.act(1, ANN, Cast()) for _ in range(2)]
    first, second = await asyncio.gather(*casts, return_exceptions=True)
    assert isinstance(first.entry.events[-1], Rolled)
    assert isinstance(second, Refusal)
    assert await pool(games) == 5


async def test_steps_at_once_all_count(games):
    await asyncio.gather(*(games.act(1, ANN, AddTrait(name=name, bonus=1)) for name in "XY"))
    assert await pool(games) == 0


async def test_the_same_key_acts_once(games):
    await games.act(1, ANN, Adjust(reason="Once", to=9), key=7)
    await games.act(1, ANN, LowerTrait(trait="Love", bonus=2), key=8)
    with pytest.raises(AlreadyDone):
        await games.act(1, ANN, Adjust(reason="Once", to=9), key=7)
    assert await pool(games) == 10


@pytest.mark.parametrize(("fault", "kept"), [("before", 4), ("after", 5)])
async def test_after_a_failed_commit_the_game_is_what_the_store_kept(games, store, fault, kept):
    store.fault = fault
    with pytest.raises(OSError, match="disk"):
        await games.act(1, ANN, Cast())
    assert await pool(games) == kept
    assert store.loads == [1]


async def test_a_step_shows_only_once_committed_and_holds_up_no_other_game(games, store):
    casting = await held_cast(games, store)
    assert isinstance(await start(games, 2), Outcome)
    assert await pool(games) == 4
    store.gate.set()
    await casting
    assert await pool(games) == 5


async def test_a_cancelled_caller_neither_loses_the_step_nor_frees_the_game(games, store):
    casting = await held_cast(games, store)
    casting.cancel()
    await asyncio.wait([casting])
    again = asyncio.create_task(games.act(1, ANN, Cast()))
    store.gate.set()
    with pytest.raises(Refusal, match="no conflict"):
        await again
    assert casting.cancelled()
    assert await pool(games) == 5


async def test_the_cache_keeps_the_games_last_played(games, store):
    await start(games, 2)
    await games.act(1, ANN, Cast())
    await start(games, 3)
    store.loads.clear()
    for game_id in (1, 3, 2, 2):
        await games.table(game_id)
    assert store.loads == [2]


async def test_a_game_that_leaves_the_cache_in_mid_commit_stays_locked(games, store):
    casting = await held_cast(games, store)
    await start(games, 2)
    await start(games, 4)
    again = asyncio.create_task(games.act(1, ANN, Cast()))
    await start(games, 3)
    store.gate.set()
    await casting
    with pytest.raises(Refusal, match="no conflict"):
        await again


async def test_a_paused_game_waits_and_is_then_read_afresh(games, store):
    async with games.paused(1):
        casting = asyncio.create_task(games.act(1, ANN, Cast()))
        await start(games, 2)
        assert await pool(games) == 4
    await casting
    assert store.loads == [2, 1]


async def test_a_game_that_is_not_cached_is_read_only_after_a_pause(games, store):
    fresh = Engine(store)
    async with fresh.paused(1):
        reading = asyncio.create_task(fresh.table(1))
        await start(fresh, 2)
        assert not reading.done()
    assert (await reading).id == 1


async def test_a_game_starts_once_and_keeps_its_home(games):
    await start(games, 2, home=Home(8, 9))
    outcome = await games.act(2, ANN, CreateCharacter(name="Vega"))
    assert (outcome.table.home, outcome.before.game.step, outcome.game.step) == ((8, 9), 1, 2)
    assert outcome.entry.at.tzinfo
    with pytest.raises(AlreadyDone):
        await start(games, 2)
    with pytest.raises(NoGame):
        await games.table(3)


async def test_a_broken_game_is_never_committed(games):
    class Faulty(Action):
        def apply(self, step):
            step.save_character(step.by, step.character.but(pool=-1))

    with pytest.raises(BrokenGame):
        await games.act(1, ANN, Faulty())
    assert await pool(games) == 4


async def test_dice_that_miscount_are_an_error(games, store):
    with pytest.raises(ValueError, match="asked for 0 dice and got 1"):
        await Engine(store, dice=lambda count: [1]).act(1, ANN, Cast())


async def test_a_game_is_started_once_however_it_is_raced(games, store):
    async with games.paused(2):
        starting = asyncio.create_task(start(games, 2))
        await asyncio.sleep(0.01)
        assert await store.load(2) is None
    assert (await starting).game.step == 1


async def test_a_first_commit_that_fails_raises_its_own_error(games, store):
    store.fault = "before"
    with pytest.raises(OSError, match="full"):
        await start(games, 2)
