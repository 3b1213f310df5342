"""`poolaris doctor --channel` tries every kind of card, and leaves nothing behind."""

import os
import re
import signal
import sqlite3
from contextlib import closing

import pytest

from bot.cards.live import LiveCardOf
from bot.discord_api.emoji import pictures
from bot.hosting.doctor.sample_game import SIZES
from tests.limits import BUTTON, MENU, TEXT_DISPLAY, walk
from tests.loopback import Message

MESSAGES = r"/channels/\d+/messages"
BEHIND_MORE = [f"{kind}’s More" for kind in ("character", "conflict", "result", "table")]
ASKED_FOR = ["another’s sheet", "help", "stats", "gallery", "recap", "conflict with a GM"]
ASKED_FOR += ["saga", "game list", "listed game"]
OF_ONE_SIZE = ["help page", "privacy", "odds", "settings", "refusal", "question", "prompt"]


def kinds_of(base):
    for kind in base.__subclasses__():
        yield from [kind.kind] if hasattr(kind, "kind") else []
        yield from kinds_of(kind)


def cards(stdout):
    """Each card's verdict and what became of it, by its kind and size."""
    lines = re.findall(r"^(\w+) +Card (.+?) \((.+?)\): (.*)", stdout, re.MULTILINE)
    return {(kind, size): (verdict, told) for verdict, kind, size, told in lines}


def failures(ended):
    assert (ended.code, ended.stderr) == (1, "")
    return [line for line in ended.stdout.splitlines() if line.startswith("FAIL")]


def count(discord, method):
    return sum(sent == method and "/messages" in path for sent, path in discord.requests)


def contents(database):
    with closing(sqlite3.connect(database)) as connection:
        return list(connection.iterdump())


def played(dump):
    """Without what the bot notes about delivery, which it writes in its own time."""
    return [line for line in dump if not re.match('INSERT INTO "(live_messages|outbox)"', line)]


@pytest.fixture
def channel(ada):
    return ada.channel


@pytest.fixture
def looks(discord, monkeypatch):
    """The components and files of each message, as posted and as edited."""
    seen, show = [], discord.show

    def record(message):
        seen.append((list(walk(message.components)), message.files))
        show(message)

    monkeypatch.setattr(discord, "show", record)
    return seen


async def test_every_kind_is_posted_edited_and_deleted_at_every_size(discord, host, channel, looks):
    host.has_a_campaign()
    before = host.database.read_bytes()
    ended = await host.poolaris("doctor", "--channel", channel.id)
    assert (ended.code, ended.stderr) == (0, ""), ended.stdout

    tried = cards(ended.stdout)
    for size in SIZES:
        for kind in {*kinds_of(LiveCardOf), *BEHIND_MORE, *ASKED_FOR}:
            assert tried.get((kind, size.name)) == ("ok", "posted, edited, deleted."), kind
        assert tried["file", size.name] == ("ok", "posted, deleted.")
    assert {(kind, "ordinary") for kind in OF_ONE_SIZE} <= set(tried)
    assert re.search("^note Dice: tried as text", ended.stdout, re.MULTILINE)
    assert discord.emoji == []
    assert count(discord, "POST") == count(discord, "DELETE") == len(tried)
    assert count(discord, "PATCH") == len(tried) - len(SIZES)
    assert re.search("^note Not tried: presses.* forms", ended.stdout, re.MULTILINE)

    texts = [
        "".join(c["content"] for c in parts if c["type"] == TEXT_DISPLAY) for parts, _ in looks
    ]
    assert max(map(len, texts)) > 3500
    assert max(len(text.encode()) for text in texts) > 9000
    assert any("media" in component for parts, _ in looks for component in parts)
    assert sum(bool(files) for _, files in looks) == len(SIZES)

    assert (channel.messages, discord.gateway.logins) == ([], 0)
    assert host.database.read_bytes() == before


async def test_the_dice_are_emoji_if_it_has_them_and_no_control_reaches_or_starts_a_game(
    discord, host, ada, looks
):
    discord.emoji += [{"id": str(10**18 + n), "name": name} for n, name in enumerate(pictures())]
    ended = await host.poolaris("doctor", "--channel", ada.channel.id)
    assert re.search("^ok +Dice", ended.stdout, re.MULTILINE)
    assert any("<:lent_die_6:" in part.get("content", "") for parts, _ in looks for part in parts)
    assert (ended.code, len(discord.emoji)) == (0, len(pictures()))

    controls = {c["custom_id"] for parts, _ in looks for c in parts if c["type"] in (BUTTON, MENU)}
    one_a_verb = {custom_id.split(":")[3]: custom_id for custom_id in controls}.values()
    assert len(one_a_verb) > 20

    async with host.bot:
        await ada.run("start").reply()
        before, answers = contents(host.database), set()
        for channel in (ada.channel, discord.add_channel()):
            card = Message(channel, {}, {})
            for custom_id in [*one_a_verb, "no control of ours"]:
                answer = await ada.press(card, custom_id).reply()
                answers.add((answer.ephemeral, answer.text))
        assert len(answers) == 1
        assert played(contents(host.database)) == played(before)


async def test_a_refused_card_is_named_with_its_code_and_field_and_the_rest_go_on(
    discord, host, channel
):
    discord.faults.refuse_field("POST", MESSAGES, "components.0.accent_color", "Too dark")
    discord.faults.refuse_field("PATCH", MESSAGES, "components.0.components.2.content", "Too long")
    ended = await host.poolaris("doctor", "--channel", f"<#{channel.id}>")
    unposted, unedited = failures(ended)
    assert re.search(r"not posted: .*400, code 50035.*components\.0\.accent_color: Too", unposted)
    assert re.search(r"not edited: .*50035.*components\.2\.content: Too long.*, deleted", unedited)
    assert ("file", SIZES[-1].name) in cards(ended.stdout)
    assert channel.messages == []


async def test_a_card_that_cannot_be_deleted_is_linked_and_is_the_last(discord, host, channel):
    discord.faults.fail("DELETE", MESSAGES, 403)
    link = f"https://discord.com/channels/{channel.guild.id}/{channel.id}"
    undeleted, stopped = failures(await host.poolaris("doctor", "--channel", link))
    (left,) = channel.messages
    assert f"/{channel.id}/{left.id} by hand" in undeleted
    assert "stopped after 1 of" in stopped


@pytest.mark.parametrize(("method", "stop"), [("POST", signal.SIGINT), ("PATCH", signal.SIGTERM)])
async def test_a_card_on_its_way_is_deleted_after_ctrl_c(discord, host, channel, method, stop):
    held = discord.faults.delay(method, MESSAGES)
    doctor = await host.begin("doctor", "--channel", channel.id)
    await held.reached(timeout=60)
    os.kill(doctor.pid, stop)
    held.lift()
    assert (await doctor.exited(), doctor.stderr) == (1, "")
    assert "stopped after 1 of" in doctor.stdout
    assert (count(discord, "POST"), count(discord, "DELETE"), channel.messages) == (1, 1, [])


async def test_a_bot_that_may_not_post_is_refused_only_once(discord, host, channel):
    discord.faults.fail("POST", MESSAGES, 403, times=None)
    refused, _stopped = failures(await host.poolaris("doctor", "--channel", channel.id))
    assert re.search("403, code 50013.*Send Messages", refused)
    assert count(discord, "POST") == 1


async def test_a_channel_that_is_hidden_or_unknown(discord, host, channel):
    (unknown,) = failures(await host.poolaris("doctor", "--channel", channel.guild.id))
    assert re.search("404, code 10003.*Copy Channel ID", unknown)

    discord.faults.fail("GET", "/channels/", 403, code=50001)
    (hidden,) = failures(await host.poolaris("doctor", "--channel", channel.id))
    assert re.search("403, code 50001.*View Channel", hidden)
    assert count(discord, "POST") == 0


@pytest.mark.parametrize("typed", ["#general", "", "9" * 25])
async def test_what_is_no_id_is_never_sent(discord, host, typed):
    assert "Copy Channel ID" in (await host.poolaris("doctor", "--channel", typed)).complaint
    assert not discord.requests


async def test_no_card_is_tried_with_a_bad_token(host, channel):
    ended = await host.poolaris("doctor", "--channel", channel.id, DISCORD_TOKEN="wrong")
    (token,) = failures(ended)
    assert "Reset Token" in token
    assert "no card is tried" in ended.stdout
