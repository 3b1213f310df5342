"""A server that runs as one campaign."""

import json
import re

import discord
import pytest

from bot.hosting.doctor.games import check_games
from bot.storage.file_lock import delete_game
from rules.actions.crossing_off import LiveOn
from tests.play.test_privacy import after_days
from tests.truth import check_true


async def seated(evening, game, *names, gallery=True):
    channel = await evening.new_channel(game.lower())
    players = [evening.person(name, channel=channel) for name in names]
    await players[0].run("start", name=game)
    await players[0].run("game settings", gallery=gallery)
    for player in players:
        await player.create(f"Sir {player.actor.name}")
    return players


def latest(player):
    return player.evening.messages(player.channel)[-1]


async def call(player, name="Hrim", **options):
    """At the gallery's Bonus, if that is asked."""
    answer = await player.run("nemesis call", name=name, **options)
    return answer if answer.public else await player.press(answer.card.buttons[0], answer.card)


async def defeat(player, text=""):
    await call(player)
    await player.run("nemesis defeat", name="Hrim", **({"text": text} if text else {}))


async def question(player, name="Hrim", **options):
    asked = await player.run("nemesis call", name=name, **options)
    assert asked.refusal
    return asked.card


async def saga_of(player):
    return await player.every_page((await player.run("nemesis show", name="Hrim")).messages[0])


async def roll_call(player):
    return next(m for m in (await player.run("session start")).public if "Begin" in m.buttons)


async def forget(person):
    await person.run("privacy")
    await person.press("Forget me")
    await person.press("Forget me")
    await person.evening.wait(60)


def everything_in(evening, *channels):
    return "\n".join(message.text for channel in channels for message in evening.messages(channel))


async def split(player):
    await player.run("nemesis split", name="Hrim", first="Sleet", first_bonus=1, second="Slush")


async def cross_off(player, dice):
    await player.set_pool(dice)
    await player.run("nemesis cross-off", name="Hrim", dice=dice)


@pytest.fixture
async def north(evening):
    (ann,) = await seated(evening, "North", "Ann")
    await ann.run("nemesis add", name="Hrim", bonus=2)
    return ann


@pytest.fixture
async def east(evening, north):
    (bo,) = await seated(evening, "East", "Bo")
    await bo.run("nemesis adopt", name="Hrim")
    return bo


@pytest.fixture
async def news(evening):
    mo = evening.person("Mo", manager=True)
    await mo.run("nemesis news", on=True)
    return mo


async def test_beaten_at_one_table_he_arrives_at_the_next_stronger_and_quoting_it(north, east):
    await defeat(north, "An old oath.")
    await defeat(north, "I will find other hearths.")
    pool, asked = await east.pool(), await question(east, text="The door freezes.")

    assert "North beat **Hrim** twice. It is +4 now." in asked.text
    assert asked.buttons == ["Call at +4", "Call at +2", "Cancel"]
    entrance = await east.press("Call at +4", asked)

    assert "Sworn at **North**, where it was beaten:\n> I will find other hearths." in entrance.text
    assert "The door freezes." in entrance.text
    assert await east.pool() == pool + 4
    assert "Hrim has grown at other tables, to +4" in await east.book()
    assert "other hearths" not in await east.book()
    await east.run("nemesis defeat", name="Hrim", text="The west is warmer.")
    assert "Sworn at **East**" in (await call(north)).text
    assert "Beaten by **Sir Bo** in session 1.\n> The west" in (await call(east)).text


async def test_an_answer_stands_until_the_next_defeat_and_a_dismissal_is_none(north, east):
    await defeat(north)
    assert not (await east.press("Cancel", await question(east))).changed_a_game
    assert "**Bonus: +2**" in (await east.press("Call at +2", await question(east))).text
    await east.run("nemesis escape", name="Hrim")
    assert (await east.run("nemesis call", name="Hrim")).public
    await east.run("nemesis escape", name="Hrim")

    await defeat(north)
    assert "North beat **Hrim** once. It is +4 now." in (await question(east)).text
    await east.press("Call at +4")
    await east.run("undo")
    assert (await question(east)).buttons[:2] == ["Call at +4", "Call at +2"]


async def test_it_grows_by_three_at_most_and_by_no_adjustment_alone(north, east):
    await north.run("game adjust", nemesis="Hrim", to=50, reason="a whim")
    assert (await east.run("nemesis call", name="Hrim")).public
    await east.run("nemesis escape", name="Hrim")
    await defeat(north)
    asked = await question(east)
    assert (asked.buttons[0], "at most 3" in asked.text) == ("Call at +5", True)


async def test_an_undone_defeat_is_no_news_even_under_an_open_question(news, north, east):
    await defeat(north, "A false oath")
    line, asked = latest(news), await question(east)
    await north.run("undo")

    assert not (await east.press("Call at +3", asked)).changed_a_game
    assert asked.buttons == ["Call at +2", "Cancel"]
    assert "📯" not in (await roll_call(east)).text
    assert "false oath" not in (await east.run("nemesis call", name="Hrim")).text
    assert (latest(news).id, "This was undone" in line.text) == (line.id, True)


async def test_two_at_once_are_each_asked_about(north, east):
    await north.run("nemesis add", name="Frost")
    await east.run("nemesis adopt", name="Frost")
    await defeat(north)
    asked = await question(east, "Frost", second="Hrim")
    assert "Hrim and Frost, together" in (await east.press("Call at +3", asked)).text
    for name in ("Hrim", "Frost"):
        await east.run("nemesis escape", name=name)
        await call(north, name)
        await north.run("nemesis defeat", name=name)

    asked = await question(east, second="Frost")
    await east.press("Call at +4", asked)
    assert "North beat **Frost** once" in asked.text
    assert "Hrim and Frost, together" in (await east.press("Call at +2", asked)).text


async def test_the_roll_call_and_previously_give_the_news(evening, north, east):
    await east.roll()
    await east.end_session()
    await defeat(north)
    told = "📯 North beat **Hrim** once. It is +3 now."
    assert told in (await roll_call(east)).text
    welcome = await evening.person("Di", channel=east.channel).run("join")
    assert told in (await evening.people["Di"].press("Previously…", welcome.messages[-1])).text


async def test_a_fall_is_asked_about_once_its_heirs_are_named_and_that_can_be_undone(north, east):
    await cross_off(north, 2)
    assert (await east.run("nemesis call", name="Hrim")).public
    await east.run("nemesis escape", name="Hrim")
    await split(north)
    asked = await question(east, text="Drip, drip.")
    assert "North crossed **Hrim** off. Its heirs: Sleet and Slush." in asked.text
    await east.press("Adopt an heir", asked)
    await east.choose("Choose an heir", "Slush")
    assert "Drip, drip." in (await east.press("Call at +1")).text
    assert "Hrim" not in (await east.run("sheet")).text

    await east.run("undo")
    await east.press("Undo")
    await east.run("undo")
    asked = await question(east)
    assert "Hrim lives on here" in (await east.press("It lives on here", asked)).text
    await east.press("Cancel", asked)
    assert (await east.run("nemesis call", name="Hrim")).public


async def test_a_fall_with_no_heirs_is_asked_about_once_that_session_is_over(north, east):
    await north.roll()
    await cross_off(north, 2)
    await north.end_session()
    asked = await question(east)
    assert asked.buttons == ["It lives on here", "Cancel"]
    await north.run("undo")
    await north.press("Undo")
    assert "has been settled" in (await east.press("It lives on here", asked)).refusal


async def test_nothing_shows_outside_a_game_without_its_gallery_setting(evening, news, north):
    (bo,) = await seated(evening, "Private", "Bo", gallery=False)
    await bo.run("nemesis adopt", name="Hrim")
    for _ in range(2):
        await defeat(bo, "A secret oath")
    assert len(evening.messages()) == 1

    outside = (await roll_call(north)).text + (await north.run("nemesis call", name="Hrim")).text
    outside += await saga_of(north) + (await north.run("nemesis list", scope="server")).text
    outside += await saga_of(news)
    assert [secret for secret in ("Private", "secret oath", "Sir Bo") if secret in outside] == []
    await north.run("game adjust", nemesis="Hrim", to=9, reason="a whim")
    await north.run("nemesis defeat", name="Hrim", text="A northern oath")
    assert (await bo.run("nemesis call", name="Hrim")).public
    await roll_call(bo)
    assert "North" not in everything_in(evening, bo.channel)


async def test_adopting_offers_the_gallery_to_whoever_may_turn_it_on(evening, north):
    bo, cy = await seated(evening, "East", "Bo", "Cy", gallery=False)
    await north.run("nemesis add", name="Frost")
    assert all(not m.private for m in (await cy.run("nemesis adopt", name="Frost")).messages)
    await bo.run("nemesis adopt", name="Hrim")
    await bo.press("Turn gallery on")
    assert "East: +2" in (await north.run("nemesis list", scope="server")).text


async def test_nothing_shows_in_another_server(evening, north, east):
    far = evening.env.create_guild("The South").create_text_channel("far")
    await evening.env.settle()
    zed = evening.person("Zed", manager=True, channel=far)
    await zed.run("nemesis news", on=True)
    await defeat(north)
    assert len(evening.messages(far)) == 1
    assert "Hrim" not in (await zed.run("nemesis list", scope="server")).text
    assert "No Nemesis" in (await zed.run("nemesis show", name="Hrim")).refusal
    table = await evening.table(north.channel)
    forged = f"p1:0::villain:{table.id}:{table.game.nemeses[0].id}:1"
    assert "no longer there" in (await zed.press_as_it_was(forged, latest(zed))).refusal


async def test_news_outlives_an_outage_a_restart_and_a_move(evening, news, north, east):
    evening.fail("POST", "/channels/*", status=503)
    await defeat(north)
    await north.run("game move", channel=await evening.new_channel("harbour"))
    await evening.restart()
    await evening.wait(60)
    evening.recover()
    await evening.wait(60)
    assert sum("is defeated" in message.text for message in evening.messages()) == 1

    await news.run("nemesis news", on=False)
    await defeat(east)
    assert "turned off" in latest(news).text


async def test_news_takes_one_line_an_hour_of_one_tables_defeats(evening, news, north, east):
    for _ in range(2):
        await defeat(north)
        await evening.restart()
    await defeat(east)
    await evening.wait(3600)
    await defeat(north)
    tables = [message.text.split("**")[1] for message in evening.messages()[1:]]
    assert tables == ["North", "East", "North"]


async def test_refused_news_is_not_posted_at_the_table(evening, news, north, east):
    evening.fail("POST", f"/channels/{evening.channel.id}/*", status=403)
    await defeat(north)
    assert evening.query("SELECT * FROM outbox") == []
    assert "📯" not in everything_in(evening, north.channel)


async def test_another_channels_manager_can_neither_move_nor_stop_the_news(evening, news, north):
    def manager_of_a_new_channel(name):
        person = evening.person(name)
        rights = {person.actor: discord.PermissionOverwrite(manage_channels=True)}
        return person.at(evening.server.create_text_channel(name.lower(), overwrites=rights))

    eve, fay = map(manager_of_a_new_channel, ("Eve", "Fay"))
    await evening.env.settle()
    assert "Only a manager" in (await north.run("nemesis news", on=True)).refusal
    for on in (True, False):
        assert "whole server" in (await eve.run("nemesis news", on=on)).refusal

    await news.at(fay.channel).run("nemesis news", on=True)
    assert (await fay.run("nemesis news", on=False)).public
    assert (await eve.run("nemesis news", on=True)).public


@pytest.mark.parametrize("how", ["forgotten", "corrected", "leaves", "deleted"])
async def test_an_oath_that_is_taken_back_leaves_the_other_tables_cards(evening, north, east, how):
    await defeat(north, "Oathword")
    card = (await call(east)).card
    await evening.wait(60)
    await evening.restart()
    assert "Oathword" in card.text

    match how:
        case "forgotten":
            await forget(north)
        case "corrected":
            await north.fill("Edit", text="")
        case "leaves":
            await north.run("game settings", gallery=False)
        case "deleted":
            await north.run("game delete")
            await north.press("Delete game")
    await evening.wait(60)

    assert "Oathword" not in everything_in(evening, east.channel)


@pytest.mark.parametrize("since", ["undone", "sworn anew"])
async def test_an_oath_that_is_no_longer_the_newest_can_be_taken_back_too(
    evening, north, east, since
):
    await call(north)
    beaten = (await north.run("nemesis defeat", name="Hrim", text="Oathword")).public[0]
    card = (await call(east)).card
    await (north.run("undo") if since == "undone" else defeat(north, "A newer oath"))
    await evening.wait(60)
    assert "Oathword" in card.text

    await north.fill("Edit", beaten, text="")
    await evening.wait(60)

    assert "Oathword" not in everything_in(evening, east.channel)


async def test_organisers_write_edit_and_withdraw_a_villain_in_a_lobby(evening, north):
    mo, mia, guest = (evening.person(n, manager=n != "Guest") for n in ("Mo", "Mia", "Guest"))
    assert "Manage Channels" in (await guest.run("nemesis add", name="Duke")).refusal
    assert "No villain" in (await mo.run("nemesis edit", name="Duke")).refusal
    card = (await mo.run("nemesis add", name="Duke +3", about="Made of tallow")).card
    assert (card.private, card.buttons) == (True, ["Edit", "Withdraw"])
    assert "already a Nemesis" in (await mia.run("nemesis add", name="duke")).refusal
    assert [choice["value"] for choice in await mia.complete("nemesis edit", "name")] == ["Duke"]

    await mia.submit(await mia.run("nemesis edit", name="Duke"), bonus="4")
    seen = (await guest.run("nemesis show", name="Duke")).card
    assert ("Made of tallow" in seen.text, "at +4" in seen.text, seen.buttons) == (True, True, [])
    withdraw = card.custom_id("Withdraw").replace("ask_", "")
    assert "Manage Channels" in (await guest.press_as_it_was(withdraw, seen)).refusal
    assert "North" in (listed := (await mo.run("game list")).text)
    assert listed.count("<#") == 1

    assert "**Bonus: +4**" in (await north.run("nemesis adopt", name="Duke")).text
    await mo.confirm("Withdraw", card)
    assert "every table" not in (await guest.run("nemesis list")).text
    assert (await north.run("nemesis call", name="Duke")).public
    await forget(mo)
    assert on_disk(evening, "Duke", "tallow") == []


async def end_the_night(evening, *players):
    for player in players:
        await player.roll()
        await player.end_session()
    await evening.wait(7 * 24 * 3600)
    await evening.restart()


@pytest.mark.slow
async def test_an_organiser_and_three_tables_play_five_sessions(evening, news):
    mo, tables = news, {"North": ("Ann", "Al"), "East": ("Bo",), "West": ("Cy",)}
    await mo.run("nemesis add", name="Hrim", bonus=2, about="He is the frost.")
    for game, names in tables.items():
        host = mo.at(await evening.new_channel(game.lower()))
        await host.run("start", name=game, seat=False)
        for name in names:
            await evening.person(name, channel=host.channel).create(f"Sir {name}")
        await host.run("nemesis adopt", name="Hrim")
        await host.press("Turn gallery on")
    assert (await host.submit(await host.run("nemesis edit", name="Hrim"), about="Rime.")).public
    ann, al, bo, cy = (evening.people[name] for name in ("Ann", "Al", "Bo", "Cy"))

    await defeat(al, "I will find other hearths.")
    assert "other hearths" in (await call(bo)).text
    await bo.run("nemesis defeat", name="Hrim", text="The west is warmer.")
    await end_the_night(evening, ann, bo, cy)

    assert "East beat **Hrim** once. North beat **Hrim** once." in (await roll_call(cy)).text
    assert "west is warmer" in (await cy.press("Call at +4", await question(cy))).text
    await cy.run("nemesis defeat", name="Hrim")
    await end_the_night(evening, ann, bo, cy)

    harbour = await evening.new_channel("harbour")
    await mo.at(bo.channel).run("game move", channel=harbour)
    bo = bo.at(harbour)
    assert "**Bonus: +4**" in (await bo.press("Call at +4", await question(bo))).text
    await bo.run("nemesis escape", name="Hrim")
    await ann.press("Call at +5", await question(ann))
    await al.run("nemesis defeat", name="Hrim", text="Count your candles.")
    await end_the_night(evening, ann, bo, cy)

    for player in (bo, cy):
        assert "Count your candles" in (await call(player)).text
    await forget(al)
    shown = everything_in(evening, evening.channel, bo.channel, cy.channel) + await ann.book()
    shown += await saga_of(ann) + await saga_of(bo) + await saga_of(mo)
    assert [line for line in shown.splitlines() if re.search("candles|hearths|Sir Al", line)] == []
    assert "candles" not in str(evening.query("SELECT body FROM snapshots"))
    await cross_off(ann, 6)
    await split(ann)
    await end_the_night(evening, ann, bo, cy)

    await bo.press("It lives on here", await question(bo))
    await cy.press("Adopt an heir", await question(cy))
    await cy.choose("Choose an heir", "Sleet")
    gallery = (await mo.run("nemesis list")).text
    order = ("**Hrim** +2", "East: +6", "↳ **Sleet** +1", "North: +1", "West: +1", "↳ **Slush** +5")
    assert [gallery.index(part) for part in order] == sorted(gallery.index(part) for part in order)
    saga = await saga_of(mo)
    order = ("west is warmer", "by Sir Cy", "crossed off for good", "lives on here")
    assert [saga.index(part) for part in order] == sorted(saga.index(part) for part in order)
    told = everything_in(evening, evening.channel)
    assert all(part in told for part in ("**East**\n**Hrim is defeated", "crossed off", "Sleet"))
    await evening.delete_channel(ann.channel)
    await mo.run("game list")
    await mo.choose("Export, move", "North")
    await mo.press("Delete")
    await mo.press("Delete game")
    assert "Slush" not in (await mo.run("nemesis list")).text
    assert "Heir to Hrim" in (await cy.run("nemesis call", name="Sleet")).card.text
    await end_the_night(evening, bo, cy)

    assert evening.times_pinged(mo) == 0
    for player in (bo, cy):
        table = await evening.table(player.channel)
        assert table.game.session == 6
        shown = [message.stored.components for message in evening.messages(player.channel)]
        check_true(table, shown, evening.env.bot.services.emoji, evening.database)


async def test_a_games_name_leaves_other_tables_with_its_author(evening, news, north, east):
    await defeat(north)
    await roll_call(east)
    await forget(north)
    assert "North" not in everything_in(evening, evening.channel, east.channel) + await east.book()


async def test_a_game_that_turns_its_nemeses_off_leaves_the_gallery(evening, north):
    channel = await evening.new_channel("west")
    gil, cy = (evening.person(name, channel=channel) for name in ("Gil", "Cy"))
    await gil.run("start", name="West", rules="pool")
    await gil.run("game settings", nemeses=True, gallery=True)
    await cy.create("Vega", "Sword +1")
    await gil.run("nemesis adopt", name="Hrim")
    await defeat(gil, "A western oath")

    assert "western oath" in await saga_of(north)
    await gil.run("game settings", nemeses=False)
    assert "western oath" not in await saga_of(north)


async def test_a_game_that_leaves_the_gallery_takes_its_part_of_the_saga_along(north, east):
    await defeat(east, "An eastern oath")
    await east.run("game settings", gallery=False)
    assert "eastern oath" not in await saga_of(north)


def on_disk(evening, *words):
    files = evening.database.parent.glob(f"{evening.database.name}*")
    stored = b"".join(file.read_bytes() for file in files if file.is_file())
    return [word for word in words if word.encode() in stored]


async def test_forget_me_erases_every_text_of_a_shared_campaign(evening):
    ann, al = await seated(evening, "Norrland", "Annika", "Al")
    (bo,) = await seated(evening, "East", "Bo")
    await ann.run("nemesis add", name="Hrim", bonus=2, about="Rimebeard")
    await bo.run("nemesis adopt", name="Hrim")
    await ann.run("nemesis call", name="Hrim", text="Doorfrost")
    await ann.run("nemesis defeat", name="Hrim", text="Oathword")
    await cross_off(ann, 3)
    await ann.run("nemesis split", name="Hrim", first="Sleet", first_bonus=2, second="Slush")
    await bo.press("Adopt an heir", await question(bo))
    await bo.choose("Choose an heir", "Sleet")
    await ann.run("declare", player=al, want="Icewalk", avoid="Soaking")
    there = ann.at(bo.channel)
    await there.submit(await there.run("character bring"), name="Mira", pool="5", nemeses="Gloom")
    words = "Norrland Annika Hrim Rimebeard Doorfrost Oathword Sleet Icewalk Soaking Mira Gloom"
    assert on_disk(evening, *words.split()) == words.split()

    await ann.run("privacy")
    await ann.press("Forget me")
    await ann.press("Forget me")
    await evening.wait(60)

    assert on_disk(evening, *words.split()) == []


async def test_deleting_a_game_leaves_no_row_of_it_and_no_word_of_its_saga(evening, north, east):
    await evening.person("Mo", manager=True).run("nemesis news", on=True)
    await east.roll()
    await east.end_session()
    await evening.wait(60)
    evening.fail("POST", f"/channels/{evening.channel.id}/*", status=503)
    await defeat(east, "Oathword")
    game = (await evening.table(east.channel)).id

    def tables_that_hold_it():
        owned = (
            "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE c.name = 'game'"
        )
        rows = "SELECT 1 FROM {} WHERE game = ?"
        return {name for (name,) in evening.query(owned) if evening.query(rows.format(name), game)}

    assert {"sightings", "deeds", "news_lines", "outbox", "past_cards"} <= tables_that_hold_it()
    await east.run("game delete")
    await east.press("Delete game")
    evening.recover()
    await evening.wait(60)

    assert (tables_that_hold_it(), on_disk(evening, "Oathword", "Sir Bo")) == (set(), [])


async def test_a_shared_saga_is_private_and_says_which_of_it_was_at_this_table(north, east):
    await defeat(north)
    saga, card = (await east.run("nemesis show", name="Hrim")).messages
    assert (saga.private, card.private) == (True, False)
    assert "yet to appear at this table" in saga.text
    assert "At this table" in await saga_of(north)
    await cross_off(north, 3)
    await north.run("nemesis adopt", name="Hrim")
    assert "is defeated" in await saga_of(north)


async def test_a_question_that_a_friend_has_overtaken_hands_the_entrance_back(north, east):
    await defeat(north)
    asked, other = [await question(east, text=text) for text in ("Frost on the door.", "")]
    await east.press("Call at +2", other)
    late = await east.press("Call at +3", asked)
    assert "already in an encounter" in late.refusal
    assert "Frost on the door." in late.refusal

    await east.run("nemesis escape", name="Hrim")
    await cross_off(north, 3)
    await split(north)
    asked, other = [await question(east, text=text) for text in ("Drip, drip.", "")]
    await east.press("It lives on here", other)
    for button in ("It lives on here", "Adopt an heir"):
        late = await east.press(button, asked)
        assert ("settled" in late.refusal, "Drip, drip." in late.refusal) == (True, True)


async def test_a_friends_answer_at_the_same_instant_is_the_only_one(evening, north, east):
    await cross_off(north, 2)
    await split(north)
    asked, table = await question(east), await evening.table(east.channel)
    engine, friends = evening.env.bot.services.engine, [LiveOn(nemesis="Hrim")]
    attempt = engine.attempt

    async def overtaken(game_id, own):
        if friends:
            await engine.act(table.id, east.id, friends.pop())
        return await attempt(game_id, own)

    engine.attempt = overtaken
    late = await east.press("It lives on here", asked)
    assert (late.public, "has been settled" in late.text) == ([], True)


async def test_a_gm_is_asked_too_and_the_call_stays_in_its_thread(evening, north):
    channel = await evening.new_channel("west")
    gil, cy = (evening.person(name, channel=channel) for name in ("Gil", "Cy"))
    await gil.run("start", name="West", rules="pool")
    await gil.run("game settings", nemeses=True, gallery=True)
    await cy.create("Vega", "Sword +1")
    await gil.run("nemesis adopt", name="Hrim")
    await defeat(north, "Oathword")
    aside = gil.at(await evening.thread("The pass", parent=channel))

    card = (await aside.press("Call at +3", await question(aside))).card
    assert (f"<#{aside.channel.id}>" in card.text, "Oathword" in card.text) == (True, True)
    await aside.press("Escaped", card)
    await cross_off(north, 3)
    await split(north)
    await gil.press("Adopt an heir", await question(gil))
    assert "Shared by the whole party" in (await gil.choose("Choose an heir", "Sleet")).text


async def test_a_lobbys_villains_are_in_no_channel_and_go_with_their_server(evening):
    mo = evening.person("Mo", manager=True)
    card = (await mo.run("nemesis add", name="Duke", about="Made of tallow")).card
    refused = await mo.fill("Edit", card, about="Made of wax", bonus="many")
    form = (await mo.press(refused.card.buttons[0], refused.card)).form
    assert form["about"]["value"] == "Made of wax"
    await evening.restart()
    await evening.wait(60)
    assert evening.requests() == []
    assert "Duke" not in (await mo.run("game list")).text + (await mo.run("help")).text
    await mo.run("privacy")
    (file,) = (await mo.press("Download")).card.files.values()
    (game,) = json.loads(file)["games"]
    assert (game["channel"], "Made of tallow" in game["texts"]) == (None, True)

    evening.env.backend.remove_guild(evening.server.id)
    await evening.env.settle()
    assert await after_days(evening, 31) == 0
    assert on_disk(evening, "Duke", "tallow") == []


async def test_the_doctor_names_a_damaged_lobby_and_deleting_it_frees_the_organisers(evening):
    mo = evening.person("Mo", manager=True)
    await mo.run("nemesis add", name="Duke")
    ((lobby,),) = evening.query("SELECT id FROM games")
    await evening.stop_the_bot()
    evening.query("UPDATE snapshots SET body = substr(body, 2)")

    fault, _count = check_games(evening.database)
    assert ("organisers" in str(fault), f"poolaris delete {lobby}" in str(fault)) == (True, True)
    assert delete_game(evening.database, lobby)
    await evening.restart()
    assert "Written for every table" in (await mo.run("nemesis add", name="Duke")).text
