"""A host who does not play: `start seat:False`."""

import json

import pytest

from tests.evening import verb
from tests.truth import check_true


@pytest.fixture
async def olga(evening):
    olga = evening.person("Olga")
    await olga.run("start", name="Thursday", seat=False)
    return olga


@pytest.fixture
async def players(evening, olga):
    people = [evening.person(name) for name in ("Ann", "Bo")]
    for person, knight in zip(people, ("Vega", "Rigel"), strict=True):
        await person.create(knight)
    return people


async def game_of(evening):
    return (await evening.table()).game


async def test_the_cards_name_the_host_and_every_seat_is_free(evening, olga):
    (welcome,) = evening.messages()
    assert ("host: Olga" in welcome.text, "0 of 5 seats" in welcome.text) == (True, True)
    await evening.person("Ann").run("join")
    for command in ("table", "game list"):
        assert "host: Olga" in (await olga.run(command)).text
    assert "4 free seats" in (await olga.run("game list")).text
    check_true(
        await evening.table(), [m.stored.components for m in evening.messages() if not m.private]
    )


async def test_no_roll_and_no_roll_call_waits_for_them(evening, olga, players):
    ann, bo = players
    await olga.run("game settings", pings="always")
    call = await ann.run("session start")
    assert (call.pinged, "Olga" in call.text) == ({"Bo"}, False)
    declared = await ann.run("declare", gamble=1)
    assert declared.pinged == {"Bo"}
    assert "without a seat" in (await olga.press(verb("vote", "accept"), declared.card)).refusal
    await bo.press(verb("vote", "accept"), declared.card)
    assert (await ann.press(verb("cast"), declared.card)).changed_a_game
    assert evening.times_pinged(olga) == 0


async def test_their_nemeses_are_the_partys_at_any_bonus(evening, olga):
    await olga.run("nemesis add", name="The Duke", bonus=4)
    ann = evening.person("Ann")
    await ann.create("Vega")
    assert "without a seat" in (await olga.run("nemesis call", name="The Duke")).refusal
    await ann.run("nemesis call", name="The Duke")
    assert await ann.pool() == 8


async def test_they_adopt_from_the_gallery(evening, olga):
    elsewhere = olga.at(await evening.new_channel("sunday"))
    await elsewhere.run("start", seat=False)
    await elsewhere.run("game settings", gallery=True)
    await elsewhere.run("nemesis add", name="The Duke", bonus=3)
    await olga.run("nemesis adopt", name="The Duke")
    assert [(n.bonus, n.is_party) for n in (await game_of(evening)).nemeses] == [(3, True)]


async def test_they_adjust_undo_mark_away_remove_and_end(evening, olga, players):
    ann, bo = players
    await olga.run("game adjust", reason="a gift", to=7, player=ann)
    assert await ann.pool() == 7
    await olga.run("undo")
    assert await ann.pool() == 4
    assert "without a seat" in (await olga.run("game adjust", reason="mine", to=1)).refusal
    assert "without a seat" in (await olga.run("game away")).refusal

    more = await olga.more((await olga.run("table")).card)
    assert "You host" in more.text
    named = await olga.fill("Name a Nemesis", more, name="Hrim +4")
    assert "Shared by the whole party" in named.text
    more = await olga.more((await olga.run("table")).card)
    assert "Olga marks" in (await olga.choose("Mark away", "Ann", more)).text
    assert "removed from the game by Olga" in (await olga.run("game remove", player=bo)).text
    await ann.run("leave")
    assert "host: Olga" in (await olga.run("table")).text
    await olga.run("game end")
    await olga.press(verb("end_game"))
    assert (await game_of(evening)).ended
    assert "has ended" in (await olga.run("undo")).refusal


async def test_they_are_fetched_once_to_approve_a_character(evening, olga):
    ann = evening.person("Ann")
    await ann.submit(await ann.run("character bring"), name="Vega", pool="5")
    assert "Approve or decline Vega" in (await olga.run("help")).text
    await evening.wait(30)
    await evening.wait(60)
    await evening.wait(60)
    assert evening.times_pinged(olga) == 1
    await olga.press("Approve")
    assert await ann.pool() == 5
    assert "You host" in (await olga.run("help")).text


async def test_any_player_may_take_over_but_no_onlooker(evening, olga, players):
    ann, _ = players
    assert "watching" in (await evening.person("Di").run("game host")).refusal
    assert "Ann is now the host" in (await ann.run("game host")).text
    assert "Olga" not in (await ann.run("table")).text
    assert "watching" in (await olga.run("nemesis add", name="The Duke")).refusal


async def test_they_join_and_still_host_until_they_leave(evening, olga, players):
    await olga.run("join")
    table = (await olga.run("table")).text
    assert ("Olga (host)" in table, "host: Olga" in table) == (True, False)
    assert "Only the host (Olga)" in (await players[0].run("game host")).refusal
    assert "Ann is now the host" in (await olga.run("leave")).text


async def test_they_hand_over_or_leave(evening, olga, players):
    _, bo = players
    assert "Ann is now the host" in (await olga.run("leave")).text
    again = olga.at(await evening.new_channel("sunday"))
    await again.run("start", seat=False)
    await bo.at(again.channel).run("join")
    assert "Bo is now the host" in (await again.run("game host", player=bo)).text


async def test_forget_me_passes_the_game_on_and_leaves_no_name(evening, olga, players):
    await olga.run("nemesis add", name="The Duke")
    await olga.run("privacy")
    await olga.press("Forget me")
    await olga.press("Forget me")
    game = await game_of(evening)
    assert (game.name_of(game.host), game.departed) == ("Ann", ())
    assert "Olga" not in game.model_dump_json() + await players[0].book()


async def test_they_export_and_move_and_their_words_can_be_claimed(evening, olga, players):
    await olga.run("nemesis add", name="The Duke")
    assert "The Duke" in await olga.book()
    ((name, export),) = (await olga.run("game export")).card.files.items()
    assert json.loads(export)["game"]["host"] is None
    await olga.run("game move", channel=(hall := await evening.new_channel("hall")))
    await evening.restart()
    assert "host: Olga" in (await olga.at(hall).run("table")).text

    await players[0].run("game import", file=(name, export))
    assert (await olga.claim("Olga")).changed_a_game


@pytest.mark.parametrize("rules", ["pool", "anti-pool", "questing-beast"])
async def test_a_gm_cannot_do_without_a_seat(evening, rules):
    started = await evening.person("Olga").run("start", rules=rules, seat=False)
    assert "the host is the GM" in started.refusal
