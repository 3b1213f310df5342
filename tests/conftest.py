import gc
import importlib
import logging
import os
import pkgutil
import shutil
from contextlib import asynccontextmanager

import pytest
import pytest_asyncio
from hypothesis import settings

import bot
from bot.cogs.dealing import shuffler
from tests.evening import Evening, Tongue
from tests.visitor import launched

pytest.register_assert_rewrite("tests.truth")

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")
# Hypothesis also draws constants from the modules that are loaded, so a seed gives the same
# examples only if every worker has loaded them all.
for module in pkgutil.walk_packages(bot.__path__, "bot."):
    if module.name != "bot.__main__":
        importlib.import_module(module.name)

MEMORY = "/dev/shm"
LONGEST = ("tests/resilience/test_fair_use", "tests/rules/test_state_machine")
"""They run first, since last they would leave the other cores idle."""


def pytest_configure():
    """`tmp_path` is in memory where there is room, since every step waits for an fsync."""
    if os.access(MEMORY, os.W_OK):
        mount = os.statvfs(MEMORY)
        if mount.f_bavail * mount.f_frsize > 2**31 and not mount.f_flag & os.ST_NOEXEC:
            os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", MEMORY)


@pytest.fixture(autouse=True)
def _seeded_deck():
    shuffler.seed(1)


@pytest.fixture
def tongue():
    return Tongue()


@asynccontextmanager
async def an_evening(tmp_path, tongue, caplog):
    """A server with the bot in it. An error in the log fails the test, unless it clears the log."""
    async with Evening(tmp_path / "poolaris.db", tongue) as evening:
        yield evening
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors


async def a_table(evening):
    """Ann, Bo and Cy at a game of Poolaris, playing Vega, Altair and Deneb with 4 dice each."""
    players = [evening.person(name) for name in ("Ann", "Bo", "Cy")]
    await players[0].run("start", name="The Last Winter")
    for player, character in zip(players, ("Vega", "Altair", "Deneb"), strict=True):
        await player.create(character)
    return players


@pytest.fixture
async def evening(tmp_path, tongue, caplog):
    async with an_evening(tmp_path, tongue, caplog) as evening:
        yield evening


@pytest.fixture
async def table(evening):
    return await a_table(evening)


@pytest.fixture
async def friends(evening):
    """Three seated players who have no characters yet."""
    ann, bo, cy = (evening.person(name) for name in ("Ann", "Bo", "Cy"))
    await ann.run("start")
    for listener in (bo, cy):
        await listener.run("join")
    return ann, bo, cy


@pytest.fixture(scope="session")
def chromium():
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    if found is None:
        pytest.skip("Chromium is not installed")
    return found


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser(chromium):
    """One for each worker. Its tests are marked `in_the_browsers_loop`."""
    async with launched(chromium) as browser:
        yield browser


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Whatever uses the loopback Discord starts a process, and so does whatever uses Chromium."""
    for item in items:
        if {"discord", "chromium"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)
    items.sort(key=lambda item: not item.nodeid.startswith(LONGEST))


def pytest_collection_finish():
    """Look at young objects while the processor still caches them, and at old ones seldom."""
    gc.freeze()
    gc.set_threshold(1000, 100, 50)
