"""A game whose record is damaged harms only itself."""

import gc
import json

import pytest

from tests.play.test_privacy import forget, stored_bytes

SNAPSHOTS = {
    "out of range": """replace(body, '"session":1', '"session":0')""",
    "cut short": "substr(body, 1, length(body) - 9)",
    "a blob": "CAST(substr(body, 2) AS BLOB)",
}
ENTRIES = {
    "unknown event": """replace(body, '"kind":"', '"kind":"x')""",
    "not UTF-8": "replace(body, 'knight', 'kn' || x'ff' || 'ght')",
    "a blob": "CAST(substr(body, 2) AS BLOB)",
}
DAMAGE = {
    **{f"snapshot {name}": ("snapshots", body) for name, body in SNAPSHOTS.items()},
    **{f"journal {name}": ("journal", body) for name, body in ENTRIES.items()},
}


@pytest.fixture
async def games(evening):
    """Ann hosts a game that is about to be damaged. Bo plays there, and in a sound one."""
    ann, bo = evening.person("Ann"), evening.person("Bo")
    away = bo.at(evening.server.create_text_channel("sound"))
    await ann.run("start")
    await away.run("start")
    for player, villain in ((away, "Hrim"), (bo, "SECRET wolf")):
        await player.create("SECRET knight")
        await player.run("nemesis add", name=villain)
    for host in (ann, away):
        await host.run("game settings", gallery=True)
    return ann, bo, away


async def damage(evening, where, body):
    game_id = (await evening.table()).id
    evening.query(f"UPDATE {where} SET body = {body} WHERE game = ?", game_id)
    await evening.restart()
    return game_id


def named_in(caplog):
    return {r.facts["game"] for r in caplog.records if r.message == "a game cannot be read"}


@pytest.mark.parametrize("kind", DAMAGE)
async def test_it_is_named_stops_nobody_and_can_be_deleted(evening, games, caplog, kind):
    ann, bo, away = games
    game_id = await damage(evening, *DAMAGE[kind])

    assert "cannot read" in (await ann.run("game stats")).refusal
    assert named_in(caplog) == {game_id}
    assert "Hrim" in (await away.run("nemesis list", scope="server")).text

    await away.run("privacy")
    (content,) = (await away.press("Download")).card.files.values()
    damaged, sound = (game["texts"] for game in json.loads(content)["games"])
    assert "SECRET wolf" in damaged
    assert "Hrim" in sound

    assert "Delete game" not in (await bo.run("game delete")).card.buttons
    assert "You are forgotten" in (await forget(away)).text
    assert b"SECRET" not in stored_bytes(evening)
    assert bo.id.to_bytes(8, "big") not in stored_bytes(evening)

    await ann.run("game delete")
    await ann.press("Delete game")
    for kept in ("snapshots", "journal", "accounts"):
        assert evening.query(f"SELECT * FROM {kept} WHERE game = ?", game_id) == []
    assert (await ann.run("start")).changed_a_game


async def test_a_failed_reading_does_not_keep_erased_text_in_the_files(evening, games):
    ann, _, away = games
    await damage(evening, *DAMAGE["journal unknown event"])
    gc.disable()  # It would close whatever the failure left open.
    try:
        assert "cannot read" in (await ann.run("game stats")).refusal
        await forget(away)
    finally:
        gc.enable()
    assert b"SECRET" not in stored_bytes(evening)


async def test_a_state_to_undo_that_is_not_utf_8_stops_only_undo(evening, games, caplog):
    _, bo, _ = games
    await bo.run("trait add", name="Sword")
    game_id = await damage(evening, "undo", "body || x'ff'")
    assert "cannot read" in (await bo.run("undo")).refusal
    assert named_in(caplog) == {game_id}
    assert (await bo.run("trait add", name="Shield")).changed_a_game


async def test_a_manager_can_delete_one_that_names_no_host(evening, games):
    ann, _, _ = games
    await damage(evening, "snapshots", "''")
    assert "cannot read" in (await ann.run("game delete")).refusal
    manager = evening.person("Max", manager=True)
    await manager.run("game delete")
    assert (await manager.press("Delete game")).changed_a_game


async def test_one_that_loads_but_breaks_the_rules_does_not_stop_forget_me(evening, games):
    _, _, away = games
    await damage(evening, "snapshots", "json_set(body, '$.last_player', 0, '$.host', 77)")
    assert "You are forgotten" in (await forget(away)).text
    assert b"SECRET" not in stored_bytes(evening)


async def test_play_goes_on_past_a_damaged_entry(evening, games, caplog):
    ann, _, _ = games
    await ann.run("session note", text="Who rang the bell?", loose_end=True)
    game_id = await damage(evening, "journal", "substr(body, 2)")
    assert (await ann.run("inspire")).public
    assert named_in(caplog) == {game_id}
    await ann.create("Vega")
    assert await ann.pool() == 4
