"""`poolaris doctor` names each fault with its remedy."""

import shutil

import pytest

from bot.hosting.logins import PERMISSIONS
from tests.hosting.host import OLD_DATABASE, query
from tests.ledger import eventually
from tests.loopback.identities import APPLICATION

NOTES = ["note Accounts", "note Posts"]


def verdicts(ended):
    assert not ended.stderr
    return [line.partition(":")[0] for line in ended.stdout.splitlines()]


async def test_all_is_well_beside_a_running_bot_and_no_login_is_spent(discord, host):
    async with host.bot:
        ended = await host.poolaris("doctor")
    checks = ("Settings", "Database", "Games", "Token", "Install")
    assert verdicts(ended) == [f"ok   {check}" for check in checks] + NOTES
    assert "tick User Install" in ended.stdout
    assert "Message Content is off" in ended.stdout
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


def installs(*scopes, permissions=0):
    return {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions)}}


COMMANDS_ALONE = installs("applications.commands")


@pytest.mark.parametrize(
    ("contexts", "verdict", "words"),
    [
        ({"0": COMMANDS_ALONE, "1": COMMANDS_ALONE}, "FAIL", "the scope bot and the permissions"),
        ({"0": installs("bot", permissions=PERMISSIONS - 1024)}, "FAIL", "Install View Channels."),
        ({"0": installs("bot", permissions=8)}, "ok", "adds the bot"),
        ({"1": COMMANDS_ALONE}, "FAIL", "tick Guild Install"),
        ({"0": {}}, "ok", "use the invite"),
    ],
    ids=["commands alone", "a permission short", "administrator", "accounts only", "none"],
)
async def test_the_default_install_settings(host, monkeypatch, contexts, verdict, words):
    monkeypatch.setitem(APPLICATION, "integration_types_config", contexts)
    ended = await host.poolaris("doctor")
    assert verdicts(ended)[-4:-2] == ["ok   Token", f"{verdict:4} Install"]
    assert ("integration_type=1" in ended.stdout) == ("1" in contexts)
    assert words in ended.stdout
    assert ended.code == (verdict == "FAIL")


@pytest.mark.parametrize("flag", [1 << 18, 1 << 19])
async def test_message_content_that_is_switched_on(host, monkeypatch, flag):
    monkeypatch.setitem(APPLICATION, "flags", flag)
    ended = await host.poolaris("doctor")
    assert (verdicts(ended)[-1], ended.code) == ("ok   Posts", 0)


async def test_the_settings_come_from_a_file_that_notepad_saved(discord, host):
    typed = f'DISCORD_TOKEN = "{discord.token}"\r\nPOOLARIS_DATABASE=été.db\r\n'
    (host.shell / ".env").write_bytes(typed.encode("utf-16"))
    ended = await host.poolaris("doctor", DISCORD_TOKEN=None, POOLARIS_DATABASE=None)
    assert f"{host.shell / 'été.db'} will be created" in ended.stdout
    assert ended.code == 0


async def test_a_console_that_cannot_show_an_apostrophe(host):
    ended = await host.poolaris("doctor", DISCORD_TOKEN=None, PYTHONIOENCODING="cp437")
    assert verdicts(ended) == ["ok   Settings", "ok   Database", "FAIL Token"]
    assert "developer portal" in ended.stdout


@pytest.mark.parametrize(
    "sample", sorted(OLD_DATABASE.parent.glob("format-*.db")), ids=lambda p: p.stem
)
async def test_the_games_of_every_format_are_read_as_they_are(host, sample):
    shutil.copyfile(sample, host.database)
    ((games,),) = query(host.database, "SELECT count(*) FROM games")
    ended = await host.poolaris("doctor")
    assert f"ok   Games: {games} of {games} can be read." in ended.stdout
    assert host.database.read_bytes() == sample.read_bytes()


async def game_of(player):
    """A game with a snapshot, a state to undo and a journal."""
    game = await player.run("start")
    form = await player.run("character create")
    await player.submit(form, {"name": "Vega"}).reply()
    await player.run("trait add", name="Sword").reply()
    return game.id


@pytest.mark.parametrize(
    "spoilt",
    ["json_set(body, '$.step', 'none')", "replace(body, 'Vega', 'Ve' || x'ff' || 'ga')"],
    ids=["invalid", "not UTF-8"],
)
async def test_each_unreadable_game_is_named_and_can_be_deleted(discord, host, ada, spoilt):
    parts = {"snapshots": "snapshot", "undo": "undo states", "journal": "journal"}
    hosts = {table: ada.at(discord.add_channel(discord.add_guild())) for table in parts}
    async with host.bot:
        sound = await game_of(ada)
        games = {table: await game_of(player) for table, player in hosts.items()}
    for table, game in games.items():
        query(host.database, f"UPDATE {table} SET body = {spoilt} WHERE game = {game}")

    ended = await host.poolaris("doctor")
    assert ended.code == 1
    assert "1 of 4 can be read" in ended.stdout
    assert str(sound) not in ended.stdout
    for table, game in games.items():
        (line,) = (line for line in ended.stdout.splitlines() if f"FAIL Game {game}" in line)
        place = hosts[table].channel
        assert f"server {place.guild.id} and channel {place.id}: its {parts[table]} " in line
        assert "uses /poolaris game delete there" in line

    async with host.bot:
        for player in hosts.values():
            question = await player.run("game delete").reply()
            player.click(question, question.labels[0])
        await eventually(lambda: query(host.database, "SELECT id FROM games") == [(sound,)])
    assert (await host.poolaris("doctor")).code == 0


async def test_an_unreadable_game_behind_a_later_one_is_deleted_from_the_console(host):
    host.has_a_campaign()
    ((game,),) = query(host.database, "SELECT max(id) FROM games")
    query(host.database, f"UPDATE games SET ended = 1 WHERE id = {game}")
    query(host.database, f"UPDATE snapshots SET body = CAST(x'ff' AS TEXT) WHERE game = {game}")
    later = f"SELECT id + 1, server, channel FROM games WHERE id = {game}"
    query(host.database, f"INSERT INTO games (id, server, channel) {later}")
    ended = await host.poolaris("doctor")
    assert f"FAIL Game {game}," in ended.stdout
    assert "game delete would erase instead" in ended.stdout
    assert "/poolaris game list" in ended.stdout
    assert f"`poolaris delete {game}`" in ended.stdout

    history = f"SELECT step FROM journal WHERE game = {game}"
    async with host.bot:
        assert "stop that one first" in (await host.poolaris("delete", str(game))).stderr
    assert query(host.database, history)
    assert (await host.poolaris("delete", str(game))).code == 0
    assert "no game" in (await host.poolaris("delete", str(game))).stderr
    assert query(host.database, f"SELECT id FROM games WHERE id >= {game}") == [(game + 1,)]
    async with host.bot:
        await eventually(lambda: not query(host.database, history))
