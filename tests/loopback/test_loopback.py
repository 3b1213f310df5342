"""The loopback Discord carries a real discord.py process, on good days and bad."""

import sys
import time

import pytest

from tests.ledger import eventually
from tests.loopback import Answer, BotProcess, Loopback, Upload

TOY_BOT = [sys.executable, "-m", "tests.loopback.toy_bot"]


@pytest.fixture
async def discord():
    async with Loopback(shards=2, answer_deadline=None) as discord:
        yield discord


@pytest.fixture
async def bot(discord, tmp_path):
    async with BotProcess(discord, tmp_path, TOY_BOT) as bot:
        yield bot


@pytest.fixture
def ada(discord):
    return discord.add_user("Ada", discord.add_channel())


async def test_commands_buttons_menus_forms_and_files(discord, ada, bot):
    assert [command["name"] for command in discord.commands] == ["poolaris"]
    card = await ada.run("count", start=4).reply()
    assert (card.text, card.labels, card.ephemeral) == ("Count 4", ["Add", "Write"], False)

    began = time.perf_counter()
    press = await ada.click(card, "Add")
    assert (press.answer, card.text) == (Answer.EDIT, "Count 5")
    assert 0 < press.latency < time.perf_counter() - began
    press.redeliver()
    await ada.channel.until(lambda: press.repeated_answers)

    submitted = await ada.submit(await ada.click(card, "Write"), {"Mood": "Grim"}).reply()
    assert (submitted.text, submitted.ephemeral) == ("Once ['grim']", True)

    followup = await ada.choose(card, "Blue").followup()
    assert (card.text, followup.pinged) == ("blue", {ada.id})

    typing = await ada.complete("post", "text", text="hi")
    assert typing.data["choices"] == [{"name": "HI", "value": "hi"}]

    upload = Upload("game.json", b"\xff\r\n" * 500_000)
    on_other_shard = ada.at(discord.add_channel(discord.add_guild()))
    echo = await on_other_shard.run("game echo", file=upload, to=ada, loud=True).reply()
    assert (echo.text, upload.downloads) == ("Ada True", 1)
    assert echo.files == {"echo.txt": upload.data}


async def test_faults_and_violations(discord, ada, bot):
    for status in (403, 404):
        discord.faults.fail("POST", "^/channels/", status)
        reply = await ada.run("post", text="Hello").reply()
        assert (reply.text, reply.ephemeral) == (f"Failed with {status}", True)

    discord.faults.fail("POST", "^/channels/", 429)
    discord.faults.fail("PATCH", "^/channels/", 500)
    retried = await ada.run("post", text="Hello")
    await ada.channel.wait_for("Hello")
    await ada.channel.until(lambda: retried.message.deleted)

    card = await ada.run("count").reply()
    held = discord.faults.delay("POST", "/callback")
    slow = ada.click(card, "Add")
    await held.reached()
    fast = await ada.press(card, "add:7")
    held.lift()
    assert (await slow).answered_at > fast.answered_at
    assert card.text == "Count 1"

    unanswered = ada.click(card, "Add")
    await discord.faults.hang("POST", unanswered.token).reached()
    with pytest.raises(TimeoutError, match="an answer to <Ada's add:1"):
        await unanswered.answered(timeout=0.2)

    assert (await ada.run("post", text=" ").reply()).text == "Failed with 400"
    assert "text display is empty" in discord.violations.pop()

    discord.answer_deadline = 0.01
    discord.faults.delay("POST", "/callback", 0.02)
    late = ada.click(card, "Add")
    await eventually(lambda: "Unknown interaction" in bot.stderr)
    assert late.answer is None


async def test_a_nonce_finds_the_earlier_post_and_the_original_is_the_first_answer(
    discord, ada, bot
):
    await ada.run("once", text="First")
    assert (await ada.run("once", text="Second").reply()).text == "First"
    discord.nonce_life = 0
    await ada.run("once", text="Third")
    assert [each.text for each in ada.channel.messages if not each.user] == ["First", "Third"]

    card = await ada.run("count").reply()
    pressed = await ada.press(card, "new")
    assert await ada.channel.wait_for("Mended") is pressed.message
    assert card.text == "Count 0"


async def test_a_card_outlives_a_reconnect_and_a_restart(discord, ada, bot):
    card = await ada.run("count").reply()
    await discord.gateway.disconnect()
    await ada.click(card, "Add")
    assert discord.gateway.resumes
    assert discord.gateway.logins == 2

    assert await bot.kill() == -9
    await bot.start()
    discord.remove_guild(discord.guild, outage=True)
    discord.restore_guild(discord.guild)
    gone = discord.add_guild()
    discord.remove_guild(gone)
    for _ in range(discord.shards):  # An answer on each shard shows that it has caught up.
        await ada.at(discord.add_channel(discord.add_guild())).run("count")
    await ada.click(card, "Add")
    assert card.text == "Count 2"
    assert await bot.terminate() == 0
    assert bot.stdout == f"removed from {gone.id}\n"


async def test_a_wrong_token_is_refused(discord, tmp_path):
    with pytest.raises(AssertionError, match="Improper token"):
        await BotProcess(discord, tmp_path, TOY_BOT, env={"DISCORD_TOKEN": "wrong"}).start()


async def test_old_messages_and_interactions_can_be_forgotten(tmp_path):
    discord = Loopback(remember=3, answer_deadline=None)
    async with discord, BotProcess(discord, tmp_path, TOY_BOT):
        ada = discord.add_user("Ada", discord.add_channel())
        in_use = await ada.run("count").reply()
        for start in range(10, 15):
            await ada.run("count", start=start)
            await ada.click(in_use, "Add")
        assert [each.text for each in ada.channel.messages] == ["Count 5", "Count 13", "Count 14"]
        assert len(discord.interactions) == len(discord.requests) == 3
