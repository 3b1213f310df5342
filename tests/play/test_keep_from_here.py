"""Keep from here: many of one's own posts at once, read only on request."""

import json
import re

import discord
import pytest
from simcord.http import router

from bot.discord_api import channels, history
from bot.ui.controls import key_for
from rules.actions.kept_posts import POSTS_IN_A_STEP
from rules.actions.story import AddPost
from rules.model import limits
from tests.evening import verb
from tests.units.test_export_format import parsed

KEEP, TICK = verb("keep_posts"), verb("tick_proxy")


@pytest.fixture
def switched_on(evening, monkeypatch):
    """After a message Discord gives the next hundred, where simcord would give the latest."""
    path = ["channels", "{channel_id}", "messages"]
    routes = router._ROUTES  # noqa: SLF001
    simcords = next(handler for route, handler in routes["GET"] if route == path)

    def next_page(request):
        after = int(request.params["after"])
        stored = evening.env.backend.messages[request.int_arg("channel_id")].values()
        later = sorted(m.id for m in stored if m.id > after and not m.is_ephemeral)
        if later[100:]:
            request.params["before"] = later[100]
        return simcords(request)

    monkeypatch.setitem(routes, "GET", [(path, next_page), *routes["GET"]])
    flags = discord.ApplicationFlags(gateway_message_content_limited=True)
    evening.env.bot._connection.application_flags = flags  # noqa: SLF001


def write(person, text):
    """Quicker than `say`, since the bot hears of no message and nothing has to settle."""
    backend = person.evening.env.backend
    backend.advance_clock(0.01)
    return backend.create_message(person.channel.id, person.id, text)


async def edit(person, post, text):
    await person.evening.wait(2)
    person.evening.env.backend.edit_message(person.channel.id, post.id, {"content": text})
    await person.evening.wait(2)


async def keep(person, first, *names):
    question = (await person.use_post("Keep from here", first)).card
    for name in names:
        question = (await person.choose(TICK, f"☐ {name}", question)).card
    answer = await person.press(KEEP, question)
    assert not answer.public
    return answer


async def nothing_is_due(person, first):
    answer = await person.use_post("Keep from here", first)
    return "no new posts" in answer.refusal and not answer.card.custom_ids(KEEP)


async def correct(person, words, text):
    page = (await person.run("session note")).card
    while words not in page.text:
        page = (await person.press(page.next_page, page)).card
    listed = next(p for p in page.parts if p["type"] == 9 and words in json.dumps(p))
    click = person.actor.click(page.handle, custom_id=listed["accessory"]["custom_id"])
    await person.submit(await person.observe(click), text=text)


def readings(evening):
    return [r for r in evening.requests() if r.method == "GET" and r.path.endswith("/messages")]


def stored(evening):
    return b"".join(
        f.read_bytes() for f in evening.database.parent.glob(f"{evening.database.name}*")
    )


async def test_two_players_each_keep_their_part_of_a_long_thread(evening, table, switched_on):
    onlooker, thread = evening.person("Zed"), await evening.thread("The pass")
    ann, bo, cy, onlooker = (person.at(thread) for person in (*table, onlooker))
    proxy = evening.server.create_webhook(evening.channel)
    proxys_account = (await proxy.send("Elsewhere")).author.id
    first = await ann.say("annpost0")
    for number in range(1, 200):
        who, word = [(ann, "ann"), (bo, "bo"), (cy, "cy"), (onlooker, "zed"), (None, "")][
            number % 5
        ]
        if who:
            write(who, f"{word}post{number}")
        else:
            name, word = [("Lady Vega", "vega"), ("Old Crow", "crow")][number % 2]
            post = write(cy, f"{word}post{number}")
            post.author_id, post.webhook_id, post.author_name = proxys_account, proxy.id, name

    question = await ann.use_post("Keep from here", first)
    assert "Keep 40 posts of yours?" in question.refusal
    assert "200 messages" in question.text
    assert question.card.options("Tick or untick a name") == ["☐ Lady Vega", "☐ Old Crow"]
    assert "60 posts of yours are now in" in (await keep(ann, first, "Lady Vega")).text
    assert "40 posts of yours are now in" in (await keep(bo, first, "Lady Vega")).text

    book = await ann.book()
    numbers = [int(number) for number in re.findall(r"post(\d+)", book)]
    assert numbers == [n for n in range(200) if n % 5 < 2 or n % 10 == 4]
    for words, name in (("annpost5", "Ann"), ("bopost6", "Bo"), ("vegapost4", "Lady Vega (Ann)")):
        assert name in book.partition(words)[2].partition("post")[0]
    for others in (b"cypost", b"zedpost", b"crowpost", b"Old Crow"):
        assert others not in stored(evening)
    assert b"vegapost" in stored(evening)


async def test_with_message_content_off_nothing_is_read(evening, table):
    ann, _, _ = table
    refusal = (await ann.use_post("Keep from here", await ann.say("Snow."))).refusal
    assert "switch on Message Content Intent" in refusal
    assert not readings(evening)
    assert not evening.env.bot.intents.message_content
    assert not evening.env.bot.intents.guild_messages


@pytest.mark.parametrize("is_the_bot", [True, False])
async def test_nothing_is_read_without_the_permission(evening, table, switched_on, is_the_bot):
    zed = evening.person("Zed")
    denied = discord.PermissionOverwrite(read_message_history=False)
    who = evening.env.bot.user if is_the_bot else zed.actor
    zed = zed.at(evening.server.create_text_channel("short", overwrites={who: denied}))
    await evening.env.settle()
    await zed.run("start")
    refusal = (await zed.use_post("Keep from here", await zed.say("Snow."))).refusal
    assert ("give me the permission" if is_the_bot else "You need the permission") in refusal
    assert not readings(evening)


async def test_an_onlooker_has_nothing_read(evening, table, switched_on):
    zed = evening.person("Zed")
    assert "watching" in (await zed.use_post("Keep from here", await zed.say("Hi"))).refusal
    assert not readings(evening)


async def test_only_the_story_from_that_post_on_is_kept(evening, table, switched_on):
    ann, bo, _ = table
    zed = evening.person("Zed")
    write(ann, "Too early")
    first = await bo.say("Not hers")
    for text in ("((brb))", "// dinner", " ((unclosed", "((sorry)) She rides.", "\u2800"):
        write(ann, text)
    write(ann, "Renamed").type = discord.MessageType.channel_name_change.value
    await ann.say(f"For <@{bo.id}> and <@{zed.id}>")
    question = (await ann.use_post("Keep from here", first)).card
    write(ann, "After the question")
    assert "2 posts" in (await ann.press(KEEP, question)).text
    book = await ann.book()
    assert "She rides." in book
    assert "For Bo and Zed" in book


async def test_again_mends_edits_and_leaves_removals_and_corrections(table, switched_on):
    ann, _, _ = table
    first = await ann.say("Alpha")
    beta, _gamma, delta = (write(ann, text) for text in ("Beta", "Gamma", "Delta"))
    await keep(ann, first)
    listed = (await ann.run("session note")).text
    assert re.findall("Alpha|Beta|Gamma|Delta", listed) == ["Delta", "Gamma", "Beta", "Alpha"]
    await correct(ann, "Beta", "")
    await correct(ann, "Gamma", "Corrected")
    await edit(ann, beta, "Beta again")
    assert await nothing_is_due(ann, first)

    await edit(ann, delta, "Mended")
    assert "1 post of yours" in (await keep(ann, first)).text
    words = re.findall("Alpha|Beta|Gamma|Delta|Corrected|Mended", await ann.book())
    assert words == ["Alpha", "Corrected", "Mended"]


async def test_a_telling_stands_once(table, switched_on):
    ann, _, _ = table
    await ann.roll(1, gamble=1)
    first = await ann.say("First.")
    await ann.use_post("Use as narration", first)
    assert await nothing_is_due(ann, first)
    await ann.use_post("Use as narration", await ann.say("Second."))
    await ann.press("Add to it")
    assert await nothing_is_due(ann, first)


async def test_a_proxys_post_that_another_gave_up_can_be_kept(evening, table, switched_on):
    ann, bo, _ = table
    post = await evening.server.create_webhook(evening.channel).send("Lantern", username="Vega")
    await keep(bo, post, "Vega")
    await correct(bo, "Lantern", "")
    await keep(ann, post, "Vega")
    assert "Vega (Ann)" in await ann.book()


async def test_a_post_that_another_keeps_meanwhile_stays_theirs(
    evening, table, switched_on, monkeypatch
):
    ann, bo, _ = table
    first = await ann.say("Alpha")
    for _ in range(POSTS_IN_A_STEP):
        write(ann, "Snow")
    post = await evening.server.create_webhook(evening.channel).send("Lantern", username="Vega")
    engine, game_id = evening.env.bot.services.engine, (await evening.table()).id
    attempt = engine.attempt

    async def overtaken(*arguments):
        monkeypatch.setattr(engine, "attempt", attempt)
        outcome = await attempt(*arguments)
        his = AddPost(key=key_for(post.id), text="Lantern", persona="Vega", posted_at=evening.now())
        await engine.act(game_id, bo.id, his)
        return outcome

    monkeypatch.setattr(engine, "attempt", overtaken)
    assert "21 posts" in (await keep(ann, first, "Vega")).text
    assert "Vega (Bo)" in await ann.book()


async def test_ticks_do_not_pass_to_another_name(evening, table, switched_on):
    ann, _, _ = table
    first, proxy = await ann.say("Mine"), evening.server.create_webhook(evening.channel)
    gone = await proxy.send("Lantern", username="Vega")
    await proxy.send("Caw", username="Crow")
    await ann.use_post("Keep from here", first)
    question = (await ann.choose(TICK, "☐ Vega")).card
    evening.env.backend.delete_message(evening.channel.id, gone.id)
    again = await ann.press(KEEP, question)
    assert "Keep 1 post of yours?" in again.refusal
    assert again.card.options("Tick or untick a name") == ["☐ Crow"]


async def test_posts_go_to_their_sessions_even_after_the_end(evening, table, switched_on):
    ann, bo, _ = table
    first = await ann.say("Alpha")
    for text in ("Beta", "Gamma"):
        await evening.wait(5)
        await bo.roll(want=f"before {text[0]}")
        await bo.end_session()
        await evening.wait(5)
        write(ann, text)
    await ann.run("game end")
    await ann.press(verb("end_game"))
    assert (await evening.table()).game.ended
    await keep(ann, first)
    query = "SELECT session FROM journal WHERE instr(body, ?)"
    assert evening.query(query, key_for(first.id)) == [(1,)]
    assert [evening.query(query, text) for text in ("Beta", "Gamma")] == [[(2,)], [(3,)]]


async def test_the_longest_posts_can_be_imported(table, switched_on):
    ann, _, _ = table
    first = await ann.say("Alpha")
    for _ in range(2 * POSTS_IN_A_STEP):
        write(ann, "Snow").content = '"' * limits.NARRATION
    assert "41 posts" in (await keep(ann, first)).text
    (export,) = (await ann.run("game export")).card.files.values()
    assert parsed(export)


async def test_reading_stops_at_its_limits(evening, table, switched_on):
    ann, bo, _ = table
    first = await ann.say("Alpha")
    posts = [write(bo, "Snow") for _ in range(history.MOST_MESSAGES)]
    write(ann, "Too far")
    question = (await ann.use_post("Keep from here", first)).refusal
    assert "Keep 1 post of yours?" in question
    assert f"/{posts[-2].id}" in question
    assert len(readings(evening)) == 10

    last = await ann.say("Omega")
    pages = evening.env.bot.services.channels._pages  # noqa: SLF001
    pages.take(ann.id, channels.MOST_PAGES - 10)
    assert "in ten minutes" in (await ann.use_post("Keep from here", last)).refusal
    assert len(readings(evening)) == 10
    assert "1 message" in (await bo.use_post("Keep from here", last)).refusal


async def test_an_outage_keeps_nothing_and_says_so(evening, table, switched_on):
    ann, _, _ = table
    question = (await ann.use_post("Keep from here", await ann.say("Alpha"))).card
    evening.fail("GET", "/channels/*/messages", status=403)
    assert "nothing was kept" in (await ann.press(KEEP, question)).refusal
