import math
import random

import pytest

from bot.chronicle.stats import chance_of_straying, stats, verdict
from rules.actions.characters import Retire
from rules.actions.deaths_door import AcceptDeath
from rules.actions.importing import Claim
from rules.actions.seats import Leave
from rules.model.dice import chance
from tests.chronicle.tables import ANA, BO, CY, Table


def rows(table):
    counted = stats(table.game, table.entries).players
    return {row.name: (row.rolls, row.wins, row.gambled, row.lent) for row in counted}


def test_rolls_wins_gambles_and_loans_are_counted():
    table = Table()
    table.roll(ANA, (1, 6, 6), trait="Knows", gamble=2)
    table.final_roll(ANA, table.open_door(ANA), {ANA: 4, BO: 3}, (1,))
    table.do(CY, AcceptDeath(door=table.open_door(CY)))
    assert rows(table) == {"Ana": (3, 2, 6, 1), "Bo": (0, 0, 0, 6), "Cy": (1, 0, 0, 2)}
    counted = stats(table.game, table.entries)
    assert counted.players[0].expected_wins == float(chance(6) + chance(2) + chance(7))
    assert (counted.faces, counted.expected_each) == ((2, 13, 0, 0, 0, 2), 17 / 6)


def test_a_gms_dice_are_lent():
    table = Table("anti-pool")
    table.roll(ANA)
    assert rows(table)["Gil"] == (0, 0, 0, 2)


def test_a_player_whom_the_game_forgot_is_named_from_the_journal():
    table = Table()
    table.roll(BO)
    table.do(BO, Retire())
    table.do(BO, Leave())
    assert rows(table)["Bo"] == (1, 0, 0, 0)


def test_a_player_keeps_their_past_through_two_imports():
    table = Table()
    table.roll(ANA, (1,))
    for former, player, name in ((ANA, 7, "Ann"), (7, 8, "Annie")):
        table.move_house(player, name)
        table.do(player, Claim(former=former, player_name=name))
        table.roll(player, gamble=1)
    assert table.game.selves(8) == {ANA, 7, 8}
    assert rows(table) == {"Annie": (3, 1, 2, 0), "Bo": (0, 0, 0, 1), "Cy": (0, 0, 0, 1)}


@pytest.mark.parametrize(
    ("statistic", "tail"), [(0, 1), (4.351, 0.5), (11.070, 0.05), (15.086, 0.01), (20.515, 0.001)]
)
def test_the_tail_matches_the_chi_squared_table(statistic, tail):
    off = math.sqrt(statistic * 100 / 2)
    faces = (100 + off, 100 - off, 100, 100, 100, 100)
    assert chance_of_straying(faces) == pytest.approx(tail, rel=1e-3)


@pytest.mark.parametrize(
    ("faces", "words"),
    [
        ((0, 0, 0, 0, 0, 0), "too few to tell"),
        ((29, 0, 0, 0, 0, 0), "too few to tell"),
        ((5, 5, 5, 5, 5, 5), "almost every time, though no count can prove"),
        ((15, 5, 10, 10, 10, 10), "about 42% of the time"),
        ((18, 2, 10, 10, 10, 10), "about 1 time in 40,"),
        ((10**6, 0, 0, 0, 0, 0), "less than 1 time in 1,000"),
    ],
)
def test_the_verdict_says_how_often_fair_dice_stray_this_far(faces, words):
    assert words in verdict(faces)


def test_fair_dice_are_called_unusual_about_one_time_in_twenty():
    rng = random.Random(6)
    casts = (rng.choices(range(6), k=60) for _ in range(2000))
    verdicts = [verdict([cast.count(face) for face in range(6)]) for cast in casts]
    assert 70 <= sum(not said.startswith("Nothing unusual") for said in verdicts) <= 130
