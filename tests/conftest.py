import logging
import shutil

import pytest
from hypothesis import settings

from bot.hosting.serve import calm_the_collector
from tests.evening import Evening, Tongue

pytest.register_assert_rewrite("tests.truth")

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture
def tongue():
    return Tongue()


@pytest.fixture
async def evening(tmp_path, tongue, caplog):
    """A server with the bot in it. An error in the log fails the test, unless it clears the log."""
    async with Evening(tmp_path / "poolaris.db", tongue) as evening:
        yield evening
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors


@pytest.fixture
async def table(evening):
    """Ann, Bo and Cy at a game of Poolaris, playing Vega, Altair and Deneb with 4 dice each."""
    players = [evening.person(name) for name in ("Ann", "Bo", "Cy")]
    await players[0].run("start", name="The Last Winter")
    for player, character in zip(players, ("Vega", "Altair", "Deneb"), strict=True):
        await player.create(character)
    return players


@pytest.fixture(scope="session")
def chromium():
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    if found is None:
        pytest.skip("Chromium is not installed")
    return found


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Whatever uses the loopback Discord starts a process, and so does whatever uses Chromium."""
    for item in items:
        if {"discord", "chromium"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """As `poolaris run` does, since collecting what never dies is much of a short test."""
    calm_the_collector()
