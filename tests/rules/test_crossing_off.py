import pytest

from rules import CreateCharacter
from rules.actions.characters import Retire
from rules.actions.crossing_off import CallOff, Pledge, SplitNemesis
from rules.actions.nemeses import AddNemesis, CallNemesis
from rules.actions.seats import EndGame, Leave, MarkAway
from rules.actions.sessions import EndSession
from rules.model.events import NemesisChanged
from rules.model.refusals import BadText, NotAllowed, NotFound, OutOfDate, OutOfRange
from tests.rules.sitting import ANN, BO, CY, DI, Sitting

SPLIT = SplitNemesis(nemesis="Wolf", first="Fang", first_bonus=4, second="Claw")


def pledge(dice=None):
    return Pledge(nemesis="Wolf", dice=dice)


@pytest.fixture
def table():
    """Ann has pledged her 4 dice against a +7 Wolf."""
    table = Sitting()
    table.do(ANN, AddNemesis(name="Wolf", bonus=7, party=True), pledge(4))
    return table


def test_pledges_are_set_aside_and_spent_when_they_reach_the_bonus(table):
    table.do(BO, pledge(2), pledge())
    assert (table.pools(), table.game.free_dice(BO)) == ([4, 4, 4], 2)
    assert table.changes(NemesisChanged) == ["pledged"]
    table.do(BO, pledge(3))
    assert (table.pools(), table.game.nemeses) == ([0, 1, 4], ())
    assert table.changes(NemesisChanged) == ["crossed_off"]


def test_a_pledge_that_cannot_be(table):
    table.refuses(BO, pledge(4), OutOfRange, "only 3 dice")
    table.refuses(BO, pledge(-3), OutOfRange)
    table.refuses(ANN, pledge(5), OutOfRange, "0 to 4")
    table.do(DI, CreateCharacter(name="Draft"))
    table.refuses(DI, pledge(1), NotAllowed, "draft")


@pytest.mark.parametrize("action", [pledge(0), MarkAway(), Leave(), Retire()])
def test_a_pledge_is_taken_back(table, action):
    table.do(BO, pledge(1))
    table.do(ANN, action)
    assert [share.player for share in table.game.nemeses[0].collection.pledges] == [BO]


def test_a_collection_that_is_called_off_frees_its_pledges_and_its_buttons_go_stale(table):
    old = table.game.nemeses[0].collection.id
    table.do(CY, CallOff(nemesis="Wolf", collection=old))
    assert (table.game.free_dice(ANN), table.changes(NemesisChanged)) == (4, ["called_off"])
    table.refuses(CY, CallOff(nemesis="Wolf"), OutOfDate)
    table.do(CY, pledge())
    table.refuses(ANN, pledge(1).but(collection=old), OutOfDate)


def test_two_heirs_divide_the_bonus_once(table):
    wolf = table.game.nemeses[0]
    table.do(BO, pledge(3))
    table.refuses(CY, SPLIT.but(first_bonus=0), OutOfRange, "1 to 6")
    table.refuses(CY, SPLIT.but(first_bonus=7), OutOfRange)
    table.refuses(CY, SPLIT.but(second="fang"), BadText)
    table.do(CY, SPLIT)
    heirs = [(n.name.text, n.bonus, n.holders, n.forebear) for n in table.game.nemeses]
    assert heirs == [("Fang", 4, wolf.holders, wolf.id), ("Claw", 3, wolf.holders, wolf.id)]
    told = [(event.change, event.forebear) for event in table.events(NemesisChanged)]
    assert told == [("inherited", wolf.id)] * 2
    table.refuses(CY, SPLIT, NotFound, "named once")


def test_a_retired_holder_has_no_share_in_the_heirs(table):
    table.do(BO, pledge(3), Retire(), SPLIT)
    assert table.game.nemeses[0].holders == (table.sheet(ANN).id, table.sheet(CY).id)


def test_heirs_are_named_before_the_session_ends(table):
    table.fail(CY)
    table.do(BO, pledge(3), EndSession())
    table.refuses(CY, SPLIT, NotFound)


@pytest.mark.parametrize(("bonus", "may_split"), [(1, False), (2, True)])
def test_a_nemesis_of_one_leaves_no_heirs(bonus, may_split):
    table = Sitting()
    table.do(ANN, AddNemesis(name="Wolf", bonus=bonus), CallNemesis(nemesis="Wolf"), pledge(bonus))
    assert bool(table.game.fallen) == may_split


def test_a_fallen_nemesis_is_in_no_encounter_and_is_gone_when_the_game_ends(table):
    table.do(BO, CallNemesis(nemesis="Wolf"), pledge(3))
    (wolf,) = table.game.fallen
    assert (wolf.encounter, wolf.collection) == (None, None)
    table.do(ANN, EndGame())
    assert table.game.fallen == ()
