"""Discord resets the token of a bot that logs in more than 1,000 times a day."""

import pytest

from bot.hosting.logins import login_delay

DAY = 86_400


def allowance(remaining, seconds_to_reset):
    return {"total": 1000, "remaining": remaining, "reset_after": seconds_to_reset * 1000}


@pytest.mark.parametrize("shards", [1, 2, 16, 120])
@pytest.mark.parametrize("seconds_to_crash", [0.001, 1, 30])
def test_a_crash_loop_never_uses_up_the_days_logins(shards, seconds_to_crash):
    remaining, seconds_left = 1000, DAY
    while (
        seconds_left := seconds_left - login_delay(allowance(remaining, seconds_left), shards)
    ) > 0:
        remaining -= shards
        assert remaining > 0
        seconds_left -= seconds_to_crash
    assert remaining < 1000


def test_ordinary_restarts_do_not_wait():
    assert [login_delay(allowance(1000 - used, DAY), 1) for used in range(10)] == [0] * 10
    assert login_delay(allowance(990, DAY), 1) == pytest.approx(87.3, abs=0.1)


async def test_with_no_login_to_spare_it_waits_and_can_be_stopped(discord, host):
    discord.session_start_limit["remaining"] = 1
    await host.bot.start(wait=False)
    try:
        (warning,) = await host.logged("waiting to spare")
    finally:
        code = await host.bot.terminate()
    assert (warning["seconds"], discord.gateway.logins, code) == (DAY, 0, 0)


async def test_a_lost_session_waits_too_and_can_be_stopped(discord, host):
    async with host.bot as bot:
        discord.session_start_limit["remaining"] = 24
        await discord.gateway.disconnect(resumable=False)
        (warning,) = await host.logged("waiting to spare")
        assert await bot.terminate() == 0
    assert (warning["seconds"], discord.gateway.logins) == (3600, 1)


async def test_it_logs_in_when_the_wait_is_over(discord, host):
    discord.session_start_limit |= allowance(1, 0.2)
    async with host.bot:
        assert discord.gateway.logins == 1
