"""Nemeses that remember, in every rule set."""

import pytest

from tests.truth import check_channel

OATH = "It sinks. *I will be in the next light you trust.*"


@pytest.fixture
async def hrim(table):
    await table[0].run("nemesis add", name="Hrim", bonus=2, party=True)
    await table[0].run("nemesis call", name="Hrim")


async def test_a_nemesis_in_the_scene_is_on_the_cards_and_is_defeated_from_the_result(table, hrim):
    ann, bo, _ = table
    failure = await ann.roll()
    assert ("⚔️ Hrim +2" in failure.text, "Defeated" in failure.buttons) == (True, False)
    assert "Escaped" in failure.buttons
    assert "Escaped" in (await bo.more(failure)).buttons
    assert "⚔️ Hrim +2" in (await bo.run("declare", gamble=1)).card.text
    await bo.evening.wait(120)
    bo.evening.dice.will_show(1)
    victory = (await bo.run("cast")).card

    assert "**Hrim is defeated** by Altair" in (await ann.press("Defeated", victory)).text
    assert "Defeated" not in victory.buttons
    await ann.run("nemesis call", name="Hrim")
    assert "Defeated" not in victory.buttons


async def test_two_at_once_are_a_set_piece_and_the_result_asks_which_one(table, hrim):
    ann, bo, _ = table
    await ann.run("nemesis add", name="Frost")
    assert "Hrim and Frost, together" in (await ann.run("nemesis call", name="Frost")).text
    victory = await ann.roll(1, gamble=1)
    question = (await bo.press("Escaped", victory)).card
    assert question.private
    assert question.buttons == ["Escaped: Hrim", "Escaped: Frost", "Cancel"]

    await ann.press("Defeated", victory)
    assert "**Frost is defeated** by Vega" in (await ann.press("Defeated: Frost")).text
    again = (await ann.press("Defeated", victory)).card
    assert again.buttons == ["Defeated: Hrim", "Cancel"]
    assert "**Hrim escapes.**" in (await bo.press("Escaped: Hrim", question)).text
    assert (await ann.press("Defeated: Hrim", again)).refusal

    assert victory.buttons == ["Narrate", "New conflict", "New scene", "More"]
    assert "Frost appears, at +1, in league with Hrim" in await ann.book()


async def test_a_nemesis_that_comes_later_joins_only_the_latest_result(table):
    ann, bo, _ = table
    await ann.run("nemesis add", name="Hrim", party=True)
    earlier, latest = await bo.roll(1, gamble=1), await ann.roll(1, gamble=1)
    await ann.run("nemesis call", name="Hrim")
    assert ("Hrim" in earlier.text, "Defeated" in earlier.buttons) == (False, False)
    assert ("Hrim" in latest.text, "Defeated" in latest.buttons) == (True, True)
    await ann.press("New scene", latest)
    assert ("Hrim" in latest.text, "Defeated" in latest.buttons) == (False, False)


async def test_it_returns_with_its_last_words_who_beat_it_and_when(table, hrim):
    ann, bo, _ = table
    await bo.roll(1, gamble=1)
    await ann.run("nemesis defeat", name="Hrim", text=OATH)
    await ann.end_session()

    card = (await ann.run("nemesis call", name="Hrim", text="The lantern coughs.")).card

    assert f"Beaten by **Altair** in session 1.\n> {OATH}" in card.text
    saga = await ann.every_page((await ann.run("nemesis show", name="Hrim")).public[0])
    for told in (saga, (await ann.book()).partition("## The sagas")[2]):
        places = [
            told.index(part)
            for part in ("appears", "by Altair", "next light", "Session 2", "coughs")
        ]
        assert places == sorted(places)


async def test_long_last_words_keep_their_end_and_their_spoiler(table, hrim):
    ann, _, _ = table
    await ann.run("nemesis defeat", name="Hrim", text="||" + "ice " * 200 + "I shall return||")
    text = (await ann.run("nemesis call", name="Hrim")).card.text
    assert "> …||ice" in text
    assert "I shall return||" in text


async def test_each_of_its_moments_can_be_told_later_by_anyone(evening, table):
    ann, bo, _ = table
    await ann.run("nemesis add", name="Hrim", bonus=2)
    moments = [
        (await ann.run(f"nemesis {command}", name="Hrim", **options)).public[0]
        for command, options in (
            ("call", {}),
            ("escape", {}),
            ("call", {}),
            ("defeat", {}),
            ("cross-off", {"dice": 3}),
            ("split", {"first": "Sleet", "first_bonus": 2, "second": "Slush"}),
        )
    ]
    await ann.roll()
    await ann.end_session()
    await evening.wait(30)
    await evening.restart()

    for number, moment in enumerate(moments):
        await bo.fill("Narrate", moment, text=f"Telling {number}")
        assert f"told by Bo\nTelling {number}" in moment.text
    assert "already narrated" in (await ann.press("Edit", moments[0])).refusal
    await bo.fill("Edit", moments[1], text="")

    book = await ann.book(session=1)
    assert [f"Telling {number}" in book for number in range(6)] == [True, False, *[True] * 4]
    await check_channel(evening)


async def test_a_defeat_told_later_is_remembered_and_outlives_an_undo_of_something_else(
    table, hrim
):
    ann, bo, _ = table
    defeat = (await ann.run("nemesis defeat", name="Hrim")).public[0]
    await ann.run("trait add", name="Odd")
    await bo.fill("Narrate", defeat, text=OATH)
    await ann.run("undo")
    assert OATH in (await ann.run("nemesis call", name="Hrim")).card.text


async def test_a_moment_that_is_undone_says_so_and_leaves_the_book(table, hrim):
    ann, _, _ = table
    defeat = (await ann.run("nemesis defeat", name="Hrim", text=OATH)).public[0]
    form = await ann.press("Edit", defeat)
    await ann.run("undo")
    assert ("undone" in defeat.text, defeat.buttons) == (True, ["Edit"])
    assert "next light" not in await ann.book()
    await ann.fill("Edit", defeat, text="")
    assert not (await ann.submit(form, text="It rises.")).changed_a_game


async def test_a_player_low_on_dice_is_told_in_private_how_to_get_more(table):
    ann, bo, _ = table
    card = (await ann.run("declare", gamble=2)).card
    await ann.evening.wait(120)
    ann.evening.dice.will_show(1)
    hint = (await ann.press("Cast", card)).messages[-1]
    assert (hint.private, hint.buttons) == (True, ["Name a Nemesis"])
    assert "You have 2 dice" in hint.text

    await ann.fill("Name a Nemesis", hint, name="Hrim")
    assert (await ann.run("declare", gamble=1)).messages[-1].buttons == ["Call a Nemesis"]
    assert all(not message.private for message in (await bo.run("declare", gamble=1)).messages)


@pytest.mark.parametrize("rules", ["pool", "anti-pool"])
async def test_the_setting_brings_them_to_a_game_with_a_gm(evening, rules):
    gil, bo = evening.person("Gil"), evening.person("Bo")
    await gil.run("start", rules=rules)
    await bo.create("Vega", "Sword +1")
    assert "nemeses setting" in (await gil.run("nemesis add", name="Hrim")).refusal

    await gil.run("game settings", nemeses=True, gallery=True)
    await gil.fill_behind("Name a Nemesis", (await gil.run("table")).public[0], name="Hrim +3")
    assert "Vega’s Pool: 14 → 17" in (await gil.run("nemesis call", name="Hrim")).text
    assert "Kenway" in (await bo.run("help", topic="credits")).text

    await gil.run("game settings", nemeses=False)
    assert "Hrim" not in (await bo.run("sheet")).text + (await bo.run("table")).text
    await gil.run("game settings", nemeses=True)
    assert "Hrim +3" in (await bo.run("sheet")).text


async def test_a_crossed_off_name_is_completed(table):
    ann, _, _ = table
    await ann.run("nemesis add", name="Hrim")
    await ann.run("nemesis cross-off", name="Hrim", dice=1)
    assert [choice["value"] for choice in await ann.complete("nemesis show", "name", "hr")] == [
        "Hrim"
    ]


async def test_call_a_nemesis_shows_who_would_be_paid_what(table):
    ann, bo, _ = table
    await ann.run("nemesis add", name="Hrim", bonus=3)
    card = (await bo.run("declare", gamble=1)).card
    menu = (await bo.press_behind("Call a Nemesis", card)).card.menus["Choose a Nemesis"]
    assert [option["description"] for option in menu["options"]] == ["Pays Vega +3"]


async def test_the_fullest_conflict_against_two_nemeses_is_shown_and_cast(evening):
    def full(text, length=80):
        return text.ljust(length, "*")

    ann, *friends = [evening.person(f"P{seat}") for seat in range(8)]
    await ann.run("start")
    await ann.run("game settings", seats=8)
    await ann.create(full("Vega"), full("Sword") + " +9\nLove\nOath")
    for name in ("Hrim", "Frost"):
        await ann.run("nemesis add", name=full(name), bonus=9)
        await ann.run("nemesis call", name=name)
    for friend in friends:
        await friend.run("join")
    intention = {"want": full("all", 300), "avoid": full("loss", 300), "trait": "Sword"}
    card = (await ann.run("declare", gamble=9, **intention)).card
    for friend in friends:
        await friend.fill("Bargain", card, terms=full("less", 100))
    assert f"Take offer {len(friends)}" in card.buttons
    assert sum(label.startswith("Take offer") for label in card.buttons) == len(friends)
    for _ in friends[1:]:
        await ann.press("Take offer 1", card)
    await ann.press("Take offer", card)
    assert "**25 dice**" in card.text

    assert "**25 dice**" in (await ann.press("Cast", card)).text


async def test_undoing_ones_own_step_asks_first_if_another_has_told_it(table, hrim):
    ann, bo, _ = table
    await ann.run("nemesis call", name="Hrim")
    await bo.fill("Narrate", text="Frost on the door.")
    asked = await ann.run("undo")
    assert "What Bo told of it leaves the story" in asked.refusal
    assert (await ann.press("Undo", asked.card)).changed_a_game


async def test_a_player_whom_no_nemesis_would_pay_is_offered_to_name_one(table):
    ann, bo, _ = table
    await ann.run("nemesis add", name="Hrim")
    await bo.set_pool(1)
    (hint,) = (m for m in (await bo.run("declare", want="cross")).messages if m.private)
    assert hint.buttons == ["Name a Nemesis"]
