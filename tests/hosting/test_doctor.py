"""`poolaris doctor` names each fault with its remedy."""

from tests.loopback.identities import APPLICATION


def verdicts(ended):
    assert not ended.stderr
    return [line.partition(":")[0] for line in ended.stdout.splitlines()]


async def test_all_is_well_beside_a_running_bot_and_no_login_is_spent(discord, host):
    async with host.bot:
        ended = await host.poolaris("doctor")
    assert verdicts(ended) == ["ok   Settings", "ok   Database", "ok   Token"]
    assert f"{host.database} is intact" in ended.stdout
    assert discord.token not in ended.stdout
    assert (ended.code, discord.gateway.logins) == (0, 1)


async def test_every_fault_is_reported_at_once(host):
    host.database.write_text("Dear diary, " * 100)
    ended = await host.poolaris("doctor", DISCORD_TOKEN="wrong")
    assert verdicts(ended) == ["ok   Settings", "FAIL Database", "FAIL Token"]
    assert "poolaris restore" in ended.stdout
    assert "Reset Token" in ended.stdout
    assert ended.code == 1


async def test_an_application_whose_presses_go_elsewhere(discord, host, monkeypatch):
    monkeypatch.setitem(APPLICATION, "interactions_endpoint_url", discord.api_url)
    ended = await host.poolaris("doctor")
    assert "clear the Interactions Endpoint URL" in ended.stdout
    assert ended.code == 1


async def test_the_settings_come_from_a_file_that_notepad_saved(discord, host):
    typed = f'DISCORD_TOKEN = "{discord.token}"\r\nPOOLARIS_DATABASE=été.db\r\n'
    (host.shell / ".env").write_bytes(typed.encode("utf-16"))
    ended = await host.poolaris("doctor", DISCORD_TOKEN=None, POOLARIS_DATABASE=None)
    assert f"{host.shell / 'été.db'} will be created" in ended.stdout
    assert ended.code == 0
