"""From `help` in a channel with no game, to a seat at a table."""

import discord
import pytest

from bot.cards.table.directory import ON_A_PAGE
from bot.cogs.game_list import MOST_SEARCHED
from tests.evening import verb
from tests.truth import check_true

SIT = verb("sit")


@pytest.fixture
async def di(evening):
    return evening.person("Di", channel=await evening.new_channel("lobby"))


def offered(card):
    return card.options("Join a table…")


def public(evening, channel=None):
    return [message for message in evening.messages(channel) if not message.private]


@pytest.mark.parametrize("has_begun", [False, True])
async def test_a_newcomer_gets_from_help_to_a_seat_in_three_presses(evening, table, di, has_begun):
    if has_begun:
        await table[0].roll(1)
    listed = await di.run("help")
    for fact in ("The Last Winter", "host: Ann", "2 free seats", f"<#{evening.channel.id}>"):
        assert fact in listed.refusal

    joined = await di.choose(SIT, "1 · The Last Winter", listed.card)

    seats = await evening.table()
    assert seats.game.seated(seats.players[di.id])
    (welcome,) = evening.messages(di.channel, di)
    assert (welcome.private, welcome.controls) == (True, [])
    assert f"Go to <#{evening.channel.id}>, and press **Ready-made**" in welcome.text
    (arrival,) = joined.public
    assert (arrival.id, arrival.text) == (public(evening)[-1].id, "Di joins the game.")
    assert "Di" in public(evening)[0].text
    picker = await di.at(evening.channel).press("Ready-made", arrival)
    assert picker.card.private
    check_true(seats, [message.stored.components for message in public(evening)])


async def test_only_tables_that_the_caller_could_join_are_listed(evening, di):
    ann = evening.person("Ann")

    async def start(name, channel):
        await ann.at(channel).run("start", name=name)
        return ann.at(channel)

    await start("Open", evening.channel)
    await start("Hidden", await evening.hidden_channel("secret", ann))
    await start("Muted", await evening.muted_channel(di))
    await start("Whisper", await evening.thread("aside", private=True))
    await (await start("Full", await evening.new_channel("full"))).run("game settings", seats=1)
    await di.at((await start("Mine", await evening.new_channel("mine"))).channel).run("join")
    await evening.delete_channel((await start("Gone", await evening.new_channel("gone"))).channel)
    over = await start("Over", await evening.new_channel("over"))
    await over.run("game end")
    await over.press(verb("end_game"))
    far = evening.env.create_guild("The South").create_text_channel("far")
    await evening.env.settle()
    await evening.person("Zed", channel=far).run("start", name="Abroad")

    for asker in (di, di.at(over.channel)):
        card = (await asker.run("help")).card
        assert (offered(card), card.text.count("<#")) == (["1 · Open"], 1)
        assert "More tables" not in card.buttons
    assert (await di.at(over.channel).choose(SIT, "1", card)).changed_a_game
    assert "There is no game here yet" in (await di.run("help")).text


@pytest.mark.parametrize("right", ["view_channel", "send_messages"])
async def test_the_press_checks_the_channel_again(evening, table, di, right):
    card = (await di.run("help")).card
    channel = evening.env.bot.get_channel(evening.channel.id)
    member = channel.guild.get_member(di.id) or await channel.guild.fetch_member(di.id)
    await channel.set_permissions(member, overwrite=discord.PermissionOverwrite(**{right: False}))
    await evening.env.settle()
    assert "cannot post in that game’s channel" in (await di.choose(SIT, "1", card)).refusal


async def test_a_table_that_has_filled_ended_or_gone_since_says_so(evening, table, di):
    ann, card = table[0], (await di.run("help")).card
    await ann.run("game settings", seats=3)
    assert "Every seat is taken" in (await di.choose(SIT, "1", card)).refusal
    await ann.run("game end")
    await ann.press(verb("end_game"))
    assert "That game has ended" in (await di.choose(SIT, "1", card)).refusal
    await ann.run("game delete")
    await ann.press(verb("delete"))
    assert (await di.choose(SIT, "1", card)).refusal


async def test_a_returning_player_finds_their_character_and_an_empty_table_a_host(evening, di):
    await di.at(evening.channel).run("start")
    await di.at(evening.channel).create("Vega")
    await di.at(evening.channel).run("leave")
    joined = await di.choose(SIT, "1", (await di.run("help")).card)
    assert ("Di is back" in joined.text, "Di is now the host" in joined.text) == (True, True)
    assert "your character is waiting" in evening.messages(di.channel, di)[-1].text
    assert public(evening, di.channel) == []


async def test_the_arrival_reaches_the_table_after_an_outage(evening, table, di):
    card = (await di.run("help")).card
    evening.fail("POST", "/channels/*", status=403)
    await di.choose(SIT, "1", card)
    evening.recover()
    await table[0].run("help")
    assert public(evening)[-1].text == "Di joins the game."


async def test_more_tables_reaches_every_one(evening, di):
    ann = evening.person("Ann")
    for number in range(ON_A_PAGE + 1):
        await ann.at(await evening.new_channel(f"t{number}")).run("start", name=f"Table {number}")
    first = (await di.run("help")).card
    assert offered(first) == ["1 · Table 3", "2 · Table 2", "3 · Table 1"]
    last = (await di.press("More tables", first)).card
    assert offered(last) == ["1 · Table 0"]
    assert "More tables" not in last.buttons


async def test_a_hundred_full_tables_cost_a_bounded_search_and_no_request(evening, table, di):
    ann = table[0]
    await ann.run("game settings", seats=3)
    for number in range(1, 101):
        channel = evening.server.create_text_channel(f"t{number}")
        evening.query(
            "INSERT INTO games (id, server, channel) VALUES (?, ?, ?)",
            *(number, evening.server.id, channel.id),
        )
    evening.query(
        "INSERT INTO snapshots SELECT id, format, body FROM games, snapshots WHERE id <= 100"
    )
    evening.query(
        "UPDATE snapshots SET body = json_set(body, '$.settings.seats', 4) WHERE game = 1"
    )
    await evening.env.settle()
    asked = len(evening.env.http_requests)

    card, presses = (await di.run("help")).card, 0
    while "More tables" in card.buttons:
        card, presses = (await di.press("More tables", card)).card, presses + 1

    assert (presses, len(offered(card))) == (100 // MOST_SEARCHED, 1)
    assert evening.requests(asked) == []
