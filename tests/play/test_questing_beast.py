"""The Questing Beast: victory, defeat and Guided Event, wherever a player meets them."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.model.dice import chances
from rules.model.rulesets import RULE_SETS
from tests.play.test_rule_sets import cast_seven_dice, sit_down
from tests.play.test_transfer import exported

BEAST = RULE_SETS["questing-beast"]


def counted(ruleset, dice):
    outcomes = Counter(map(ruleset.outcome_of, product(range(1, 7), repeat=dice)))
    return {outcome: Fraction(count, 6**dice) for outcome, count in outcomes.items()}


@pytest.mark.parametrize(
    ("dice", "published"), [(3, [42.13, 28.24, 29.63]), (6, [66.51, 24.71, 8.78])]
)
def test_every_throw_adds_up_to_the_odds_in_anydices_article(dice, published):
    shares = counted(BEAST, dice)
    assert [float(round(100 * shares[o], 2)) for o in ("victory", "defeat", "guided")] == published
    assert all(chances(each, dice) == counted(each, dice) for each in RULE_SETS.values())


async def test_the_odds_give_all_three_outcomes(evening):
    gm, bo = await sit_down(evening, "questing-beast")
    assert "Defeat 28.24% · Guided Event 29.63%" in (await bo.run("odds", dice=3)).text
    assert "Defeat 0.00% · Guided Event 100.00%" in (await bo.run("odds", dice=0)).text
    assert "Guided Event under 0.01%" in (await bo.run("odds", dice=40)).text
    assert "**66.5%** · 24.7% · 8.8%" in (await bo.run("odds")).text
    card = (await bo.run("declare", gamble=2)).card
    await gm.press("Give 1")
    assert "Defeat 28% · Guided Event 30%" in card.text
    assert "5 after a win, 3 after a defeat, 6 after a Guided Event" in (await bo.more(card)).text


@pytest.mark.parametrize(
    ("faces", "heading", "pool", "telling", "may_be_deadly"),
    [
        ((6, 1), "Victory", 5, "Bo has a **Monologue of Victory**", False),
        ((6, 2), "Defeat", 1, "Bo has a **Monologue of Defeat**", True),
        ((5, 2), "Guided Event", 6, "Gil tells what happens", False),
    ],
)
async def test_a_roll(evening, faces, heading, pool, telling, may_be_deadly):
    gm, bo = await sit_down(evening, "questing-beast")
    assert await bo.pool() == 5
    result = await cast_seven_dice(evening, gm, bo, *faces)
    assert f"{heading} · Orrin" in result.text
    assert telling in result.text
    assert await bo.pool() == pool
    assert "Take a die" not in result.buttons
    assert ("Deadly" in (await gm.more(result)).buttons) == may_be_deadly
    teller, other = (gm, bo) if telling.startswith("Gil") else (bo, gm)
    assert (await other.press("Narrate", result)).refusal
    form = await teller.press("Narrate", result)
    assert (await teller.submit(form, text="The hart turns.")).changed_a_game


async def test_a_final_roll_has_no_guided_event(evening):
    gm, bo = await sit_down(evening, "questing-beast")
    result = await cast_seven_dice(evening, gm, bo, 6)
    await gm.confirm("Deadly", await gm.more(result))
    await bo.choose("Stake", "Stake 1")
    await evening.wait(120)
    evening.dice.will_show(5)
    assert "Dies · Orrin" in (await bo.press("Final roll")).text


async def test_a_session_is_tallied_and_retold_in_the_games_own_words(evening):
    gm, bo = await sit_down(evening, "questing-beast")
    for face, teller in ((2, gm), (3, gm), (1, bo), (6, bo)):
        await evening.wait(600)
        result = await cast_seven_dice(evening, gm, bo, face)
        await teller.submit(await teller.press("Narrate", result), text="The hart turns.")
    await gm.run("session end")
    assert "1 victory, 1 defeat and 2 Guided Events" in (await gm.press("End session")).text
    assert "won 1 of 4" in (await bo.run("game stats")).text

    di = evening.person("Di", channel=evening.server.create_text_channel("elsewhere"))
    await di.run("game import", file=("game.json", await exported(bo)))
    for reader in (bo, di):
        assert "1 defeat and 2 Guided Events" in (await reader.run("table")).text
        assert "Defeat · Orrin" in (await reader.run("session recap", session=1)).text
        book = await reader.book()
        assert book.count("**Guided Event**\n\nThe hart turns.\n\n— Told by Gil") == 2
        assert "**Defeat**\n\nThe hart turns.\n\n— Monologue of Defeat, by Bo" in book


async def test_help_and_settings_follow_the_game(evening):
    gm, bo = await sit_down(evening, "questing-beast")
    assert "no use for" in (await gm.run("game settings", monologue_of_defeat=False)).refusal
    page = (await bo.run("help", topic="example")).card
    await bo.press("Next", page)
    assert "she tells how it falls. Her Pool is then 6." in page.text
    assert "the GM tells what happens. Her Pool is then 10." in page.text
