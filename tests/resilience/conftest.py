import pytest

from tests.loopback import BotProcess, Loopback
from tests.party import Party


@pytest.fixture
async def discord():
    # A slow machine must not fail these tests, so they check deferrals by kind, not by the clock.
    async with Loopback(answer_deadline=None) as discord:
        yield discord


@pytest.fixture
async def bot(discord, tmp_path, request):
    """A test changes its timers with `@pytest.mark.timing(…)`."""
    timing = request.node.get_closest_marker("timing")
    async with BotProcess.brisk(discord, tmp_path, **timing.kwargs if timing else {}) as bot:
        yield bot


@pytest.fixture
async def party(discord, bot):
    return await Party.seated(discord, bot)


@pytest.fixture
def crowded(discord):
    """Checking every payload against Discord's spec would take longer than the play itself."""
    discord.check_limits = False
