"""Shared villains after an upgrade from format 6, in which word of them was sent to each table.

`format-6-villains.db` was written by that release. East, West and South adopted all four:

| villain | what became of it | who has answered |
| --- | --- | --- |
| Duke | beaten at South, then twice at North, and once more by mistake | East has called it since |
| Hrim | crossed off at North, for Sleet and Slush | it lives on at East |
| Frost | crossed off in a game since deleted | it lives on at East; South adopted Icicle |
| Gloom | the same, with no heirs | nobody |
"""

import json

import pytest

from tests.hosting.host import query
from tests.play.test_own_words import exported, imported
from tests.play.test_shared_villains import question
from tests.play.test_unreadable_games import DAMAGE
from tests.play.test_upgrades import Upgrade

WRONG_SHAPES = {
    "Nemeses": ("snapshots", """json_set(body, '$.nemeses', json('[1, "x", {"id": {}}, []]'))"""),
    "a Nemesis": ("snapshots", "json_set(body, '$.nemeses[0].defeat', 'x', '$.tidings', 'x')"),
    "events": ("journal", """json_set(body, '$.events', json('["x", 1, {}]'), '$.at', 'x')"""),
}


@pytest.fixture
async def old(evening):
    return await Upgrade(evening, "format-6-villains.db").prepare()


def hosts(old, *games):
    return [old.people[0].at(old.game(name)[1]) for name in games]


async def test_a_choice_that_was_made_stands(old):
    await old.start()
    east, south = hosts(old, "East", "South")
    for name in ("Hrim", "Frost"):
        assert (await east.run("nemesis call", name=name)).public
    assert "Heir to Frost" in (await south.run("nemesis call", name="Icicle")).text


async def test_a_choice_that_was_open_is_offered_even_if_the_other_game_is_gone(old):
    await old.start()
    (west,) = hosts(old, "West")
    asked = await question(west, "Hrim")
    assert "North crossed **Hrim** off. Its heirs: Sleet and Slush." in asked.text

    asked = await question(west, "Frost")
    assert "Another table crossed **Frost** off. Its heirs: Icicle." in asked.text
    await west.press("Adopt an heir", asked)
    assert "Frost falls here too" in (await west.choose("Choose an heir", "Icicle")).text

    asked = await question(west, "Gloom")
    assert asked.buttons == ["It lives on here", "Cancel"]
    await west.press("It lives on here", asked)
    await old.evening.restart()
    assert (await west.run("nemesis call", name="Gloom")).public


async def test_bonuses_defeats_and_oaths_carry_over(old):
    await old.start()
    east, west = hosts(old, "East", "West")
    asked = await question(west, "Duke")
    assert "North beat **Duke** twice. South beat **Duke** once. It is +4 now." in asked.text
    entrance = await west.press("Call at +4", asked)
    assert "Sworn at **North**, where it was beaten:\n> I will find other" in entrance.text
    assert "**Bonus: +2**" in (await east.run("nemesis call", name="Duke")).text


async def test_word_that_came_is_still_in_the_book_and_the_export(old):
    await old.start()
    (west,) = hosts(old, "West")
    export = await exported(west)
    assert json.dumps(json.loads(export)).count('"word_came"') == 8
    for reader in (west, await imported(old.evening, "Importer", export)):
        assert "Word comes from Gone" in await reader.book()


@pytest.mark.parametrize("verb", ["live_on", "choose_heir"])
async def test_the_old_cards_buttons_are_refused(old, verb):
    game_id, _ = old.game("West")
    card, (west,) = old.cards[game_id, "tidings-15"], hosts(old, "West")
    await old.start()

    answer = await west.press_as_it_was(f"p1:{game_id}:tidings-15:{verb}:15:_tic5iuf", card)

    assert "I don’t know that control" in answer.refusal
    assert "It lives on here" in (await question(west, "Hrim")).buttons


@pytest.mark.parametrize("damage", DAMAGE | WRONG_SHAPES)
async def test_a_damaged_game_does_not_stop_the_upgrade(old, damage, caplog):
    table, body = (DAMAGE | WRONG_SHAPES)[damage]
    (west,), south = hosts(old, "West"), old.game("South")[0]
    query(old.database, f"UPDATE {table} SET body = {body} WHERE game = {south}")
    await old.start()

    assert "North beat **Duke** twice." in (await question(west, "Duke")).text
    assert "other hearths" in (await west.press("Call at +4")).text
    assert "It lives on here" in (await question(west, "Frost")).buttons
    caplog.clear()
