import pytest

from tests.hosting.host import Host
from tests.loopback import Loopback


@pytest.fixture
async def discord():
    async with Loopback(answer_deadline=None) as discord:
        yield discord


@pytest.fixture
def host(discord, tmp_path):
    return Host(discord, tmp_path)


@pytest.fixture
def ada(discord):
    return discord.add_user("Ada", discord.add_channel())
