"""A server that runs as one campaign."""

import pytest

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


def words_heard(player):
    return [m.text for m in player.evening.messages(player.channel) if "Word comes" in m.text]


async def defeat(player, text=""):
    await player.run("nemesis call", name="Hrim")
    await player.run("nemesis defeat", name="Hrim", **({"text": text} if text else {}))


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


async def test_a_defeat_is_heard_both_ways_and_taken_back_by_an_undo(north, east):
    await defeat(east)
    assert latest(north).text == "📯 Word comes from East: **Hrim** has been defeated there."
    await defeat(north)
    await north.run("undo")
    assert ["mistake" in heard for heard in words_heard(east)] == [False, True]


async def test_an_heir_can_be_adopted_only_once_it_is_named_and_that_can_be_undone(north, east):
    await cross_off(north, 2)
    tidings = latest(east)
    assert "has no heir in the gallery" in (await east.press("Adopt an heir", tidings)).refusal
    await north.run("nemesis split", name="Hrim", first="Sleet", first_bonus=1, second="Slush")
    await east.press("Adopt an heir", tidings)
    await east.choose("Choose an heir", "Slush")
    assert ("Slush +1" in (sheet := (await east.run("sheet")).text), "Hrim" in sheet) == (
        True,
        False,
    )

    await east.run("undo")
    await east.run("table")
    assert "Hrim lives on here" in (await east.press("It lives on here")).text


async def test_nothing_shows_outside_a_game_without_its_gallery_setting(evening, north):
    (bo,) = await seated(evening, "Private", "Bo", gallery=False)
    mo = evening.person("Mo", manager=True)
    assert "Only a manager" in (await north.run("nemesis news", on=True)).refusal
    await mo.run("nemesis news", on=True)
    await bo.run("nemesis adopt", name="Hrim")

    await defeat(bo, "A secret oath")
    assert len(evening.messages()) == 1
    await defeat(north)

    assert words_heard(north) == words_heard(bo) == []
    outside = await north.every_page((await north.run("nemesis show", name="Hrim")).public[0])
    outside += (await north.run("nemesis list", scope="server")).text + latest(mo).text
    assert [secret for secret in ("Private", "secret oath", "Sir Bo") if secret in outside] == []


async def test_nothing_shows_in_another_server(evening, north, east):
    far = evening.env.create_guild("The South").create_text_channel("far")
    await evening.env.settle()
    zed = evening.person("Zed", manager=True, channel=far)
    await zed.run("nemesis news", on=True)
    await defeat(north)
    assert len(evening.messages(far)) == 1
    assert "Hrim" not in (await zed.run("nemesis list", scope="server")).text


async def test_word_outlives_an_outage_and_a_restart_and_is_heard_once(evening, north, east):
    mo = evening.person("Mo", manager=True)
    await mo.run("nemesis news", on=True)
    evening.fail("POST", "/channels/*", status=503)
    await defeat(north)
    await evening.restart()
    await evening.wait(60)
    evening.recover()
    await evening.wait(60)
    assert len(words_heard(east)) == 1
    assert sum("is defeated" in message.text for message in evening.messages()) == 1

    await mo.run("nemesis news", on=False)
    await defeat(north)
    assert "turned off" in latest(mo).text


async def end_the_night(evening, *hosts):
    for host in hosts:
        await host.roll()
        await host.end_session()
    await evening.wait(7 * 24 * 3600)
    await evening.restart()


@pytest.mark.slow
async def test_three_tables_play_five_sessions(evening):
    ann, al = await seated(evening, "North", "Ann", "Al")
    (bo,), (cy,) = await seated(evening, "East", "Bo"), await seated(evening, "West", "Cy")
    mo = evening.person("Mo", manager=True)
    await mo.run("nemesis news", on=True)

    await ann.run("nemesis add", name="Hrim", bonus=2, party=True)
    await defeat(al, "I will find other hearths.")
    await end_the_night(evening, ann, bo, cy)

    for host in (bo, cy):
        await host.run("nemesis adopt", name="Hrim")
    await defeat(bo, "The west is warmer.")
    assert len(words_heard(ann)) == len(words_heard(cy)) == 1
    await end_the_night(evening, ann, bo, cy)

    harbour = await evening.new_channel("harbour")
    await bo.run("game move", channel=harbour)
    bo = bo.at(harbour)
    await defeat(cy)
    assert "from West" in latest(bo).text
    await end_the_night(evening, ann, bo, cy)

    await cross_off(ann, 3)
    await ann.run("nemesis split", name="Hrim", first="Sleet", first_bonus=2, second="Slush")
    await evening.restart()
    await evening.wait(60)
    await bo.press("It lives on here")
    await cy.press("Adopt an heir")
    await cy.choose("Choose an heir", "Sleet")
    gallery = (await mo.run("nemesis list", scope="server")).text
    order = ("**Hrim** +4", "East: +4", "↳ **Sleet** +2", "North: +2", "West: +2", "↳ **Slush** +1")
    assert [gallery.index(part) for part in order] == sorted(gallery.index(part) for part in order)
    saga = await bo.every_page((await bo.run("nemesis show", name="Hrim")).public[0])
    order = (
        "other hearths",
        "west is warmer",
        "by Sir Cy",
        "crossed off for good",
        "lives on here",
    )
    assert [saga.index(part) for part in order] == sorted(saga.index(part) for part in order)
    news = "\n".join(message.text for message in evening.messages())
    assert all(
        told in news
        for told in ("**East**\nHrim is defeated", "crossed off", "Sleet rises as heir to Hrim")
    )
    await end_the_night(evening, ann, bo, cy)

    await al.run("privacy")
    await al.press("Forget me")
    await al.press("Forget me")
    assert "other hearths" not in await bo.every_page(
        (await bo.run("nemesis show", name="Hrim")).public[0]
    )
    await evening.delete_channel(ann.channel)
    await mo.run("game list")
    await mo.choose("Export, move", "North")
    await mo.press("Delete")
    await mo.press("Delete game")
    assert "Slush" not in (await mo.run("nemesis list", scope="server")).text
    assert "Heir to Hrim" in (await cy.run("nemesis call", name="Sleet")).card.text
    await end_the_night(evening, bo, cy)

    assert "Hrim, crossed off at another table, lives on here" in await bo.book()
    for host in (bo, cy):
        table = await evening.table(host.channel)
        assert table.game.session == 6
        shown = [message.stored.components for message in evening.messages(host.channel)]
        check_true(table, shown, evening.env.bot.services.emoji)


async def test_a_games_name_leaves_other_tables_with_its_author(north, east):
    await defeat(north)
    await north.run("privacy")
    await north.press("Forget me")
    await north.press("Forget me")
    assert "North" not in await east.book()


async def test_a_game_that_turns_its_nemeses_off_leaves_the_gallery(evening, north):
    channel = await evening.new_channel("west")
    gil, cy = (evening.person(name, channel=channel) for name in ("Gil", "Cy"))
    await gil.run("start", name="West", rules="pool")
    await gil.run("game settings", nemeses=True, gallery=True)
    await cy.create("Vega", "Sword +1")
    await gil.run("nemesis adopt", name="Hrim")
    await defeat(gil, "A western oath")

    async def saga():
        return await north.every_page((await north.run("nemesis show", name="Hrim")).public[0])

    assert "western oath" in await saga()
    await gil.run("game settings", nemeses=False)
    assert "western oath" not in await saga()


async def test_a_game_that_leaves_the_gallery_takes_its_part_of_the_saga_along(north, east):
    await defeat(east, "An eastern oath")
    await east.run("game settings", gallery=False)
    saga = await north.every_page((await north.run("nemesis show", name="Hrim")).public[0])
    assert "eastern oath" not in saga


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
    await bo.press("Adopt an heir")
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

    assert {"adoptions", "rumours", "past_cards"} <= tables_that_hold_it()
    await east.run("game delete")
    await east.press("Delete game")
    evening.recover()
    await evening.wait(60)

    assert (tables_that_hold_it(), on_disk(evening, "Oathword", "Sir Bo")) == (set(), [])


async def test_the_choice_outlasts_later_word_until_the_crossing_off_is_undone(
    evening, north, east
):
    (west,) = await seated(evening, "West", "Cy")
    await west.run("nemesis adopt", name="Hrim")
    await cross_off(north, 2)
    tidings = latest(east)
    await defeat(west)
    await west.run("undo")
    assert tidings.buttons == ["Adopt an heir", "It lives on here"]
    await north.run("undo")
    assert tidings.buttons == []


async def test_a_shared_saga_says_which_of_it_was_at_this_table(north, east):
    await defeat(north)
    assert (
        "yet to appear at this table"
        in (await east.run("nemesis show", name="Hrim")).public[0].text
    )
    assert "At this table" in (await north.run("nemesis show", name="Hrim")).public[0].text
    await cross_off(north, 3)
    await north.run("nemesis adopt", name="Hrim")
    assert "is defeated" in (await north.run("nemesis show", name="Hrim")).public[0].text
