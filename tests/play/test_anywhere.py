"""Games where the bot can only reply, as time passes: in its DM, and in a server that lacks it."""

import random

import pytest

from bot.cards.subjects import card_at
from bot.ui.controls import Press
from tests.evening import LEND, verb
from tests.play.test_privacy import after_days
from tests.play.test_random_play import COMMANDS, take_a_turn, upset
from tests.play.test_transfer import exported
from tests.truth import check_true

TOKEN_LIFE = 15 * 60


@pytest.fixture(autouse=True)
def no_channel_is_asked_anything(evening):
    yield
    assert not evening.requests()


@pytest.fixture
async def friends(evening):
    channel = await evening.commands_only_channel()
    players = [evening.person(name, channel=channel) for name in ("Ann", "Bo", "Cy")]
    await players[0].run("start", name="The Last Winter")
    for player, character in zip(players, ("Vega", "Altair", "Deneb"), strict=True):
        await player.create(character)
    return players


async def playing_alone(evening, name, **settings):
    person = evening.alone(name)
    await person.run("start", name=f"{name}’s Winter", **settings)
    await person.create(f"Sir {name}")
    return person


async def test_two_dms_never_see_each_others_games_or_villains(evening):
    ann, bo, cy = await playing_alone(evening, "Ann"), evening.alone("Bo"), evening.alone("Cy")
    await ann.run("nemesis add", name="Hrim")
    assert "Outside a server" in (await ann.run("game settings", gallery=True)).refusal
    assert "no game here yet" in (await bo.run("help")).refusal
    await bo.run("start")

    for person in (bo, cy):
        for command, options in [
            ("game list", {}),
            ("nemesis list", {"scope": "server"}),
            ("nemesis adopt", {"name": "Hrim"}),
            ("nemesis news", {"on": True}),
        ]:
            assert "Outside a server" in (await person.run(command, **options)).refusal
        assert "Hrim" not in (await person.run("nemesis list")).refusal
    for command in ("nemesis add", "nemesis show"):
        assert "no game in this channel" in (await cy.run(command, name="Frost")).refusal

    welcome, anns = evening.messages(bo.channel)[0], (await evening.table(ann.channel)).id
    for forged in (f"p1:{anns}::table", f"p1:0::export_game:{anns}", f"p1:0::sit:{anns}"):
        assert "Winter" not in (await bo.press_as_it_was(forged, welcome)).refusal


async def test_a_dms_game_is_still_there_after_a_year_without_play(evening):
    ann = await playing_alone(evening, "Ann")
    for _ in range(2):
        assert await after_days(evening, 183) == 1
    assert await ann.pool() == 4


async def test_so_is_one_that_began_after_its_server_had_removed_the_bot(evening):
    ann = evening.person("Ann")
    await evening.wait(60)
    evening.env.backend.emit("GUILD_DELETE", {"id": str(evening.server.id)})
    await evening.wait(60)
    await ann.run("start")
    assert await after_days(evening, 366) == 1


async def test_a_person_manages_their_own_dm_even_with_no_seat(evening):
    ann = await playing_alone(evening, "Ann")
    await ann.run("privacy")
    await ann.press(verb("ask_forget"))
    await ann.press(verb("forget"))
    await ann.run("game delete")
    await ann.press(verb("delete"))
    assert evening.query("SELECT * FROM games") == []


async def test_an_import_into_a_dm_counts_against_its_importer_alone(evening):
    ann, bo = await playing_alone(evening, "Ann"), evening.alone("Bo")
    file = ("game.json", await exported(ann))
    for _ in range(10):
        await ann.run("session note", text="Snow. " * 50)
    await ann.run("game end")
    await ann.press(verb("end_game"))
    (stored,) = evening.query("SELECT total(length(body)) FROM journal")[0]
    evening.env.bot.services.importer.quota_mb = stored / 2**20

    assert "Your games outside servers" in (await ann.run("game import", file=file)).refusal
    assert "**Imported**" in (await bo.run("game import", file=file)).text


async def test_a_game_that_is_left_alone_costs_nothing(evening, friends):
    ann, bo, _ = friends
    await ann.run("game settings", wait="24 hours")
    await ann.run("table")
    assert (await ann.run("declare", want="cross")).pinged == {"Bo", "Cy"}
    await evening.wait(TOKEN_LIFE)
    await bo.run("nemesis add", name="Hrim")
    since = len(evening.env.http_requests)

    for hours in (13, 12, 25, 200):
        await evening.wait(hours * 3600)
        assert evening.query("SELECT * FROM outbox") == []
        assert evening.query("SELECT * FROM live_messages WHERE behind") == []
        assert not list(evening.env.bot.services.delivery.cache.owed(evening.now()))

    assert not evening.requests(since, to="/webhooks/")
    assert not (await bo.run("help")).public, "no reminder comes late"


async def test_a_press_on_an_old_card_brings_it_up_to_date(evening, friends):
    ann, bo, _ = friends
    table = (await ann.run("table")).public[0]
    await evening.wait(TOKEN_LIFE)
    await ann.run("nemesis add", name="Hrim")
    await evening.wait(60)
    assert "Hrim" not in table.text

    more = await bo.more(table)

    assert "Hrim" in table.text
    assert {"Show the table", "Leave", "Privacy", "Chronicle", "Export"} <= set(more.buttons)


async def test_a_stale_card_does_not_act_and_leads_to_the_table(evening, friends):
    ann, bo, _ = friends
    card = (await ann.run("declare", want="cross")).card
    await evening.wait(TOKEN_LIFE)
    await ann.fill_behind("Revise", card, want="burn the bridge")
    assert "cross" in card.text

    refused = await bo.press(LEND, card)

    assert refused.refusal
    assert "This card has moved" in card.text
    assert "burn the bridge" in (await bo.press("Show the table", refused.card)).text


async def test_every_more_leads_to_the_table(evening, friends):
    ann, bo, cy = friends
    di = evening.person("Di", channel=ann.channel)
    cards = [
        await di.create("Rigel", ready=False),
        (await ann.press(verb("new_scene"), evening.messages(ann.channel)[1])).card,
        await ann.roll(1),
        (await bo.run("declare", want="cross")).card,
    ]
    for card in cards:
        for person in (cy, di, evening.person("Ed", channel=ann.channel)):
            assert "Show the table" in (await person.more(card)).buttons


async def test_a_dm_says_what_it_cannot_do(evening):
    ann = evening.alone("Ann")
    notice = (await ann.run("start")).messages[-1]
    assert notice.private
    assert all(lack in notice.text for lack in ("reminders", "`pause`", "15 minutes"))
    assert "reminders" not in (await ann.run("table")).text
    assert "moderator" not in (await ann.run("pause")).refusal
    assert "The buttons are enough" in (await ann.run("help", topic="data")).text


async def test_posts_are_kept_only_one_at_a_time(evening, friends):
    ann = friends[0]
    post = await ann.say("The ice sang.")
    assert (
        "only in a server that has added me" in (await ann.use_post("Keep from here", post)).refusal
    )
    assert (await ann.use_post("Add to chronicle", post)).changed_a_game


async def test_a_roll_that_a_companion_makes_by_the_clock_leaves_a_button_for_its_result(evening):
    channel = await evening.commands_only_channel()
    ann, bo = (evening.person(name, channel=channel) for name in ("Ann", "Bo"))
    await ann.run("start")
    for person in (ann, bo):
        await person.create(f"Sir {person.actor.name}")
    await ann.press(verb("companions"))
    while not (await evening.table(channel)).game.conflicts:
        await ann.press(verb("new_scene"))
    card = next(m for m in evening.messages(channel) if m.custom_ids(LEND))
    await ann.press(LEND, card)
    for _ in range(3):
        await evening.wait(60)
    assert not (await evening.table(channel)).game.conflicts

    assert "Failure" in (await bo.press(LEND, card)).text


async def check_each_card_comes_true_when_pressed(evening, player):
    evening.recover()
    while rest := [m for m in (await player.run("help")).messages if "Show the rest" in m.buttons]:
        await player.press(verb("show_rest"), rest[0])
    assert evening.query("SELECT * FROM outbox") == []
    table = await evening.table(player.channel)
    for message in evening.messages(player.channel):
        press = message.controls and Press.decode(message.controls[0])
        if press and card_at(press.address):
            looking = f"p1:{table.id}:{press.address}:help:now"
            assert not (await player.press_as_it_was(looking, message)).changed_a_game
    shown = [message.stored.components for message in evening.messages(player.channel)]
    check_true(table, shown, evening.env.bot.services.emoji, evening.database)


async def play_at_random(evening, players, seed, commands=COMMANDS):
    """`take_a_turn` checks that a cast rolls the dice that its card showed, however old it is."""
    rng, accepted = random.Random(seed), 0
    for turn in range(1, 101):
        answer = await take_a_turn(evening, rng.choice(players), rng, commands)
        accepted += answer.changed_a_game
        assert len(answer.result.followups) <= 5
        if turn % 25 == 0:
            await check_each_card_comes_true_when_pressed(evening, players[0])
        await (evening.wait(TOKEN_LIFE) if rng.random() < 0.15 else upset(evening, rng))
    assert accepted > 15


@pytest.mark.slow
async def test_in_random_play_every_card_comes_true_when_it_is_pressed(evening, friends):
    await play_at_random(evening, friends, seed=1)


@pytest.mark.slow
async def test_so_it_is_with_companions_in_a_dm(evening):
    ann = await playing_alone(evening, "Ann")
    await ann.press(verb("companions"))
    await play_at_random(evening, [ann], 3, [("table", {}), ("cast", {}), ("declare", {})])
    assert evening.query("SELECT count(*) FROM journal WHERE body LIKE '%is_stock%'")[0][0] > 2
