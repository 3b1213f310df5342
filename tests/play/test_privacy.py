"""Players own their data: seeing it, erasing themselves, and erasing a game."""

import json

import pytest
from simcord.backend.serializers import guild_create_payload

from bot.storage.backups import backup_folder

DAY = 24 * 3600


def stored_bytes(evening):
    files = evening.database.parent.glob(f"{evening.database.name}*")
    return b"".join(file.read_bytes() for file in files)


async def forget(player):
    card = (await player.run("privacy")).card
    await player.press("Forget me", card)
    assert "cannot be undone" in card.text
    await player.press("Forget me", card)
    return card


@pytest.fixture
async def zed(evening, table):
    """A player who has left SECRET in every kind of text, in two games."""
    ann, _, _ = table
    zed = evening.person("SECRETplayer")
    await zed.create("SECRET name", "SECRET trait +1\nSECRET two\nSECRET three", "SECRET story")
    await zed.submit(await zed.run("character edit"), portrait="https://example.org/SECRET.png")
    await ann.run("game host", player=zed)
    await zed.run("game settings", name="SECRET game", gallery=True)
    ed = evening.person("Ed")
    draft = await ed.create("Sirius", "One\nTwo", ready=False)
    await zed.fill("Suggest a Trait", name="SECRET suggestion")
    await ed.choose_behind("Take a suggestion", "SECRET", draft)
    await ed.press("Ready")
    # Rows that grow and shrink get moved between pages, which is what leaves stray copies.
    for number in range(25):
        await zed.roll(want="SECRET want " * number, avoid="SECRET avoid", trait="SECRET trait")
        await ann.run("narrate", text="Ann’s own words. " * (number * 4 + 1))
    await ann.roll()
    await zed.run("narrate", text="SECRET narration")
    post = await zed.actor.send(evening.channel, "SECRET post")
    await zed.actor.context_menu(evening.channel, "Add to chronicle", post)
    await ann.run("declare", want="cross")
    await zed.fill("Bargain", terms="SECRET bargain")
    await ann.press("Take offer")
    await zed.fill("Bargain", terms="SECRET offer")
    await zed.submit(await zed.run("character edit"), portrait="SECRET refused form")
    await zed.run("game adjust", reason="SECRET reason", to=7)
    await zed.run("nemesis add", name="SECRET nemesis", about="SECRET about", party=True)
    await ann.run("trait add", name="Makes an undo snapshot")

    di = evening.person("Di", channel=evening.server.create_text_channel("second-table"))
    await di.run("start")
    await di.create("Mira")
    await di.run("nemesis adopt", name="secret")
    await di.run("trait add", name="Makes an undo snapshot")
    return zed


@pytest.mark.slow
async def test_the_download_holds_ones_own_texts_and_nobody_elses(zed):
    assert "**2 games**" in (await zed.run("privacy")).refusal
    answer = await zed.press("Download")
    (content,) = answer.card.files.values()
    record = json.loads(content)
    assert answer.card.private
    assert {"SECRET story", "SECRET narration", "SECRET reason"} <= set(record["games"][0]["texts"])
    assert record["games"][1]["texts"] == ["SECRET nemesis", "SECRET about"]
    assert record["saved_forms"][0]["portrait"] == "SECRET refused form"
    assert b"own words" not in content


@pytest.mark.slow
async def test_after_forget_me_the_files_hold_none_of_their_text(evening, table, zed):
    ann, bo, cy = table
    assert b"SECRET" in stored_bytes(evening)

    assert "You are forgotten" in (await forget(zed)).text

    assert b"SECRET" not in stored_bytes(evening)
    assert zed.id.to_bytes(8, "big") not in stored_bytes(evening)
    assert "Nothing is kept" in (await zed.run("privacy")).text
    for voter in (bo, cy, evening.people["Ed"]):
        await voter.run("vote", choice="lend")
    assert "**3 dice**" in (await ann.run("cast")).text
    (erased,) = await ann.complete("nemesis call", "name")
    assert f"{erased['value']} appears" in (await ann.run("nemesis call", name=erased["name"])).text
    (chronicle,) = (await ann.run("chronicle")).card.files.values()
    assert b"own words" in chronicle
    assert (await ann.run("game settings", name="Ours")).changed_a_game


async def test_forgetting_reaches_a_message_that_is_still_owed(evening, table):
    evening.fail("*", "*", status=503)
    await table[1].run("game adjust", reason="SECRET vigil", to=7)
    assert evening.query("SELECT count(*) FROM outbox WHERE instr(body, 'SECRET')") == [(1,)]
    evening.recover()
    await forget(table[1].at(await evening.new_channel("lobby")))
    await evening.wait(60)
    assert b"SECRET" not in stored_bytes(evening)
    assert not any("SECRET" in message.text for message in evening.messages())


async def test_erased_text_leaves_the_backups_as_they_expire(evening, table):
    ann, bo, _ = table
    await bo.run("trait add", name="SECRET")

    async def pass_a_day():
        await evening.wait(DAY)
        await evening.env.advance_time(3600)
        return [
            b"SECRET" in file.read_bytes() for file in backup_folder(evening.database).glob("*.db")
        ]

    assert any(await pass_a_day())
    await forget(bo)
    for _ in range(6):
        assert any(await pass_a_day())
    assert await pass_a_day() == [False] * 7
    assert await ann.pool() == 4


async def test_forgetting_reaches_the_past_of_a_claimed_character(evening, table):
    ann, _, _ = table
    await ann.roll(want="SECRET want")
    (file,) = (await ann.run("game export")).card.files.values()
    await ann.run("game delete")
    await ann.press("Delete game")
    await ann.run("game import", file=("game.json", file))
    await ann.claim("Vega")
    await forget(ann)
    assert b"SECRET" not in stored_bytes(evening)


async def test_deleting_a_game_asks_first_and_erases_all_of_it(evening, table):
    ann, bo, _ = table
    await ann.roll(want="SECRET want")
    card = (await bo.run("declare", want="cross")).card
    lend = card.custom_id("Lend")
    assert "Only the host" in (await bo.run("game delete")).refusal
    assert "Erase The Last Winter" in (await ann.run("game delete")).refusal

    assert "Ann has erased" in (await ann.press("Delete game")).public[0].text

    assert b"SECRET" not in stored_bytes(evening)
    assert b"Vega" not in stored_bytes(evening)
    assert card.buttons == []
    assert "no longer exists" in (await ann.press_as_it_was(lend, card)).refusal
    assert "no game" in (await ann.run("table")).refusal


async def after_days(evening, days):
    await evening.wait(days * DAY)
    await evening.env.advance_time(3600)
    return evening.query("SELECT count(*) FROM games")[0][0]


async def test_a_server_that_removes_the_bot_is_erased_after_thirty_days(evening, table):
    evening.env.backend.remove_guild(evening.server.id)
    await evening.env.settle()
    await evening.restart()
    assert await after_days(evening, 29) == 1
    assert await after_days(evening, 1) == 0
    assert b"Vega" not in stored_bytes(evening)


async def test_a_server_that_adds_the_bot_again_keeps_its_games(evening, table):
    backend = evening.env.backend
    backend.emit("GUILD_DELETE", {"id": str(evening.server.id)})
    await evening.env.settle()
    assert await after_days(evening, 29) == 1
    assert len(evening.query("SELECT * FROM servers WHERE left_at")) == 1
    backend.emit(
        "GUILD_CREATE", guild_create_payload(backend, backend.get_guild(evening.server.id))
    )
    await evening.env.settle()
    assert await after_days(evening, 60) == 1


async def test_a_game_that_is_played_on_without_the_bot_lasts_thirty_days_from_its_last_play(
    evening, table
):
    evening.env.backend.emit("GUILD_DELETE", {"id": str(evening.server.id)})
    assert await after_days(evening, 29) == 1
    await table[0].run("game settings", wait="7 days")
    await table[0].run("declare", want="cross")  # Its reminders are not play.
    assert await after_days(evening, 29) == 1
    assert await after_days(evening, 1) == 0


async def test_a_server_that_has_only_the_commands_keeps_its_games(evening):
    ann = evening.person("Ann", channel=await evening.commands_only_channel())
    assert "not in this server" in (await ann.run("start")).text
    await ann.create("Vega")
    for _ in range(2):
        assert await after_days(evening, 31) == 1
    assert await ann.pool() == 4


async def test_a_server_that_is_only_unavailable_keeps_its_games(evening, table):
    evening.env.backend.emit("GUILD_DELETE", {"id": str(evening.server.id), "unavailable": True})
    await evening.env.settle()
    assert await after_days(evening, 1) == 1
    assert await after_days(evening, 60) == 1


async def test_interaction_ids_and_saved_forms_last_a_day(evening, table):
    ann, _, _ = table
    await ann.submit(await ann.run("character edit"), portrait="not an address")
    await after_days(evening, 1)
    assert evening.query("SELECT count(*) FROM played_interactions") == [(0,)]
    assert "is gone now" in (await ann.press("Back to the form")).refusal


async def test_deleting_in_a_thread_never_reaches_past_its_own_ended_game(evening, table):
    ann, _, _ = table
    in_thread = ann.at(await evening.thread("one-shot"))
    await in_thread.run("start", name="One Shot")
    await in_thread.run("game end")
    await in_thread.press("End game")
    await in_thread.run("game delete")
    assert "erased **One Shot**" in (await in_thread.press("Delete game")).text
    assert await ann.pool() == 4


async def test_forgetting_reaches_a_friends_form_that_came_filled_in(evening, table):
    ann, bo, _ = table
    await ann.run("nemesis add", name="Taken")
    await bo.run("nemesis add", name="Hrim", about="SECRET about")
    await ann.submit(await ann.run("nemesis edit", name="hrim"), name="Taken")
    await forget(bo)
    assert b"SECRET" not in stored_bytes(evening)
