import pytest

from rules import Cast, CreateCharacter, Declare, Join, Narrate
from rules.actions.characters import Retire
from rules.actions.crossing_off import Pledge
from rules.actions.deaths_door import AcceptDeath, FinalRoll, HoldDeadly, Stake
from rules.actions.mistakes import Adjust, Undo
from rules.actions.nemeses import AddNemesis, CallNemesis
from rules.actions.seats import Here, Leave, MarkAway
from rules.actions.sessions import EndSession
from rules.actions.traits import AddTrait, LowerTrait
from rules.model.events import CharacterChanged, DoorChanged, ResultChanged
from rules.model.refusals import AtDeathsDoor, NotAllowed, OutOfDate, OutOfRange, StillWaiting
from rules.model.state import Tally
from tests.rules.sitting import ANN, BO, CY, DI, Sitting


def staked():
    """The figure in the rules: Pool 3 fails and stakes 4, and friends with 9 and 5 give 3 and 0."""
    table = Sitting()
    table.set_pools(3, 9, 5)
    door = table.door(ANN)
    for player, dice in ((BO, 3), (ANN, 4), (CY, 0)):
        table.do(player, Stake(door=door, dice=dice))
    return table, door


def test_it_takes_enough_of_the_others_to_hold_a_failure_deadly():
    table = Sitting()
    deadly = HoldDeadly(result=table.fail(ANN, place=7))
    table.do(BO, deadly)
    assert table.game.doors == ()
    table.do(CY, deadly)
    assert (table.changes(ResultChanged), table.changes(DoorChanged)) == (["deadly"], ["opened"])
    assert (table.game.door_of(ANN).place, table.pools()) == (7, [5, 4, 4])
    table.refuses(ANN, deadly, OutOfDate, "only once")


def test_a_victory_is_never_deadly():
    table = Sitting()
    table.refuses(ANN, HoldDeadly(result=table.win(ANN)), OutOfDate)


def test_the_door_withdraws_what_the_character_had_open():
    table = Sitting()
    deadly = HoldDeadly(result=table.fail(ANN))
    table.do(ANN, AddNemesis(name="Wolf", bonus=3), Pledge(nemesis="Wolf", dice=2))
    table.do(ANN, Declare(gamble=3), deadly)
    assert (table.game.conflicts, table.game.free_dice(ANN)) == ((), 5)


@pytest.mark.parametrize(
    "action",
    [
        Declare(),
        Cast(),
        AddTrait(name="Luck"),
        LowerTrait(trait="Love", bonus=0),
        Retire(),
        Adjust(reason="Luck", to=6),
    ],
)
def test_what_cannot_be_done_at_the_door(action):
    table = Sitting()
    table.door(ANN)
    table.refuses(ANN, action, AtDeathsDoor)


def test_no_dice_are_gained_at_the_door_and_it_outlasts_undo_and_the_session():
    table = Sitting()
    table.door(ANN)
    table.refuses(ANN, Undo(), NotAllowed)
    table.do(ANN, AddNemesis(name="Wolf", bonus=2), CallNemesis(nemesis="Wolf"))
    assert table.pools() == [5, 5, 5]
    table.do(ANN, EndSession())
    assert table.pools() == [5, 9, 9]
    assert table.game.door_of(ANN)


def test_a_pool_at_the_door_can_be_adjusted_if_it_gains_nothing():
    table = Sitting()
    table.door(ANN)
    table.do(ANN, Adjust(reason="As it was", to=5), Adjust(reason="Miscounted", to=3))
    assert table.pools() == [3, 4, 4]


def test_surviving_costs_every_die_and_another_tells_how():
    table, door = staked()
    table.faces = [2, 2, 2, 2, 2, 2, 1]
    table.do(ANN, FinalRoll(door=door))
    (result,) = table.game.results
    handfuls = [(h.source, h.player, len(h.faces)) for h in result.roll.handfuls]
    assert handfuls == [("stake", ANN, 4), ("stake", BO, 3)]
    assert (result.roll.outcome, result.narrator, table.pools()) == ("survives", CY, [0, 6, 5])
    assert table.game.tally == Tally(failures=1, survivals=1, rolls=2)
    table.refuses(ANN, FinalRoll(door=door), OutOfDate)
    table.refuses(ANN, HoldDeadly(result=door), OutOfDate)


def test_dying_costs_every_die_and_leaves_a_last_monologue_and_a_seat():
    table, door = staked()
    table.do(ANN, FinalRoll(door=door))
    result = table.result(door)
    assert (result.roll.outcome, [move.after for move in result.moves]) == ("dies", [0, 6])
    assert table.changes(CharacterChanged) == ["died"]
    assert table.game.tally == Tally(failures=1, deaths=1, rolls=2)
    table.refuses(BO, Narrate(text="Mine", result=door), NotAllowed, "belongs to Ann")
    table.do(ANN, Narrate(text="Farewell."), CreateCharacter(name="Heir"))
    assert table.pools() == [20, 6, 5]


def test_accepting_death_rolls_nothing_and_frees_the_stakes():
    table, door = staked()
    table.refuses(BO, AcceptDeath(door=door), NotAllowed, "Ann’s")
    table.do(ANN, AcceptDeath(door=door))
    assert [result.roll.outcome for result in table.game.results] == ["failure", "accepts"]
    assert table.changes(CharacterChanged) == ["died"]
    assert (table.game.free_dice(BO), table.game.doors) == (9, ())
    assert table.game.tally == Tally(failures=1, deaths=1, rolls=1)
    table.refuses(BO, Narrate(text="Mine", result=door), NotAllowed, "belongs to Ann")


def test_a_stake_is_up_to_nine_free_dice_and_can_change():
    table, door = staked()
    table.refuses(CY, Stake(door=door, dice=6), OutOfRange, "0 to 5")
    table.refuses(CY, Stake(door=door, dice=-1), OutOfRange)
    table.do(BO, Stake(door=door, dice=9), Adjust(reason="Rich", to=12))
    table.refuses(BO, Stake(door=door, dice=10), OutOfRange, "0 to 9")
    table.refuses(BO, Declare(gamble=4), OutOfRange, "0 to 3")


def test_the_final_roll_waits_only_for_characters_in_play():
    table = Sitting()
    table.do(CY, Retire())
    table.do(DI, CreateCharacter(name="Draft", player_name="Di"))
    door = table.door(ANN)
    table.refuses(DI, Stake(door=door, dice=1), NotAllowed, "draft")
    table.refuses(ANN, FinalRoll(door=door), StillWaiting, r"for Bo\.")
    table.wait()
    table.do(ANN, FinalRoll(door=door))
    assert table.result(door).roll.outcome == "dies"


def test_a_friend_who_goes_away_takes_their_stake_back():
    table, _ = staked()
    table.do(BO, MarkAway())
    assert (table.game.set_aside(ANN), table.game.set_aside(BO)) == (4, 0)


@pytest.mark.parametrize(
    ("going", "returning"), [(MarkAway(), Here()), (Leave(), Join(player_name="Ann"))]
)
def test_the_door_waits_for_a_player_who_goes(going, returning):
    table, door = staked()
    table.do(ANN, going)
    assert table.game.set_aside(BO) == 0
    table.refuses(BO, Stake(door=door, dice=1), NotAllowed, "until Ann is back")
    table.refuses(ANN, CreateCharacter(name="Someone else"), NotAllowed, "already play")
    table.wait()
    table.do(ANN, returning)
    assert table.changes(DoorChanged) == ["reopened"]
    table.refuses(ANN, FinalRoll(door=door), StillWaiting)


def test_going_away_before_the_verdict_is_no_escape():
    table = Sitting(2)
    deadly = HoldDeadly(result=table.fail(ANN))
    table.do(ANN, MarkAway())
    table.do(BO, deadly)
    door = table.game.door_of(ANN).id
    table.refuses(ANN, FinalRoll(door=door), NotAllowed, "stake first")
    table.do(ANN, Stake(door=door, dice=5))
    assert table.changes(DoorChanged) == ["staked", "reopened"]
