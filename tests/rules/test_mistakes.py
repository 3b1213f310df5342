import pytest

from rules import Cast, CreateCharacter, Declare, Join, Vote
from rules.actions.characters import Retire
from rules.actions.crossing_off import Pledge, SplitNemesis
from rules.actions.erasure import Enrol
from rules.actions.intentions import Gamble
from rules.actions.mistakes import Adjust, Undo
from rules.actions.nemeses import AddNemesis, CallNemesis
from rules.actions.seats import MarkAway
from rules.actions.sessions import EndSession
from rules.actions.settings import ChangeSettings
from rules.actions.story import AddNote
from rules.actions.suggestions import TellIt, WriteList
from rules.actions.traits import AddTrait, LowerTrait
from rules.actions.votes import MakeOffer
from rules.actions.waits import Remind
from rules.model.events import Adjusted, PoolChanged, Undone, standing
from rules.model.refusals import NoCharacter, NotAllowed, OutOfRange
from tests.rules.sitting import ANN, BO, CLOCK, CY, DI, Sitting


def adjust(to, **whose):
    return Adjust(reason="Miscounted", to=to, **whose)


def test_undo_takes_back_each_kind_of_bookkeeping_but_no_counter():
    table = Sitting()
    table.win(ANN)
    table.do(ANN, EndSession())
    table.win(ANN)
    steps = [
        LowerTrait(trait="Love", bonus=0),
        AddNemesis(name="Wolf", bonus=2),
        CallNemesis(nemesis="Wolf"),
        Pledge(nemesis="Wolf", dice=2),
        SplitNemesis(nemesis="Wolf", first="Fang", first_bonus=1, second="Claw"),
        adjust(1),
        EndSession(),
    ]
    befores = []
    for action in steps:
        befores.append(table.game)
        table.do(ANN, action)
        assert table.last.can_be_undone
    last_id, moments = table.game.last_id, befores[-1].moments
    assert [moment.change for moment in moments] == ["called", "crossed_off", "inherited"]
    for before in reversed(befores):
        table.do(ANN, Undo())
        undone = tuple(moment.but(is_undone=True) for moment in moments[len(before.moments) :])
        as_it_was = before.but(moments=before.moments + undone)
        assert table.game == as_it_was.but(step=table.game.step, last_id=last_id)
        assert not table.last.can_be_undone
    table.refuses(ANN, Undo(), NotAllowed, "nothing to undo")


def test_undo_is_told_in_the_journal_and_both_steps_leave_the_story():
    table = Sitting()
    journal = []
    for action in (adjust(5), adjust(8), Undo()):
        table.do(BO, action)
        journal.append(table.last.entry)
    assert table.events(Undone) == [Undone(step=journal[1].step)]
    (event,) = table.events(PoolChanged)
    assert (event.why, event.move.before, event.move.after) == ("undo", 8, 5)
    assert standing(journal) == journal[:1]


def test_undo_is_for_the_steps_author_or_the_host():
    table = Sitting()
    table.do(BO, adjust(5), adjust(6))
    table.refuses(CY, Undo(), NotAllowed, "Only Bo or the host")
    table.do(BO, Undo())
    table.do(ANN, Undo())
    assert table.pools() == [4, 4, 4]


def test_undo_goes_ten_steps_back():
    table = Sitting(1)
    table.do(ANN, *(adjust(to) for to in range(11, 22)), *[Undo()] * 10)
    assert table.pools() == [11]
    table.refuses(ANN, Undo(), NotAllowed)


@pytest.mark.parametrize(
    ("by", "action"),
    [
        (BO, Declare()),
        (CY, Gamble(dice=1)),
        (CY, Cast()),
        (DI, Join(player_name="Di")),
        (ANN, ChangeSettings(seats=6)),
    ],
)
def test_a_step_of_play_ends_what_can_be_undone(by, action):
    table = Sitting()
    table.do(CY, Declare())
    table.wait()
    table.do(ANN, AddTrait(name="Song"))
    table.do(by, action)
    table.refuses(ANN, Undo(), NotAllowed)


@pytest.mark.parametrize(
    "action",
    [Vote(choice="lend"), MakeOffer(terms="Hurt"), AddNote(text="Snow"), MarkAway()],
)
def test_votes_offers_prose_and_presence_outlast_an_undo(action):
    table = Sitting()
    table.do(CY, Declare())
    table.do(ANN, adjust(9))
    table.do(BO, action)
    before = table.game
    table.do(ANN, Undo())
    assert table.pools() == [4, 4, 4]
    assert (table.game.conflicts, table.game.players[1]) == (before.conflicts, before.players[1])


@pytest.mark.parametrize(("by", "action"), [(CLOCK, Remind()), (DI, Enrol())])
def test_the_bots_own_steps_leave_undo_alone(by, action):
    table = Sitting()
    table.do(ANN, adjust(9))
    table.do(by, action)
    table.do(ANN, Undo())
    assert table.pools() == [4, 4, 4]


def test_a_player_adjusts_their_own_pool_and_the_host_anything():
    table = Sitting()
    table.do(BO, AddNemesis(name="Wolf"), adjust(0, player=BO))
    (event,) = table.events(Adjusted)
    assert (event.name.text, event.before, event.after) == ("Sir Bo", 4, 0)
    assert (event.reason.text, event.nemesis) == ("Miscounted", None)
    table.refuses(BO, adjust(9, player=CY), NotAllowed, "for the host")
    table.refuses(BO, adjust(9, nemesis="Wolf"), NotAllowed, "for the host")
    table.do(ANN, adjust(7, player=CY), adjust(9, nemesis="Wolf"))
    (event,), (wolf,) = table.events(Adjusted), table.game.nemeses
    assert (event.nemesis, event.before, event.after) == (wolf.id, 1, 9)
    assert (table.pools(), wolf.bonus) == ([4, 0, 7], 9)


def test_an_adjustment_stays_clear_of_what_is_promised():
    table = Sitting()
    table.do(ANN, AddNemesis(name="Wolf", bonus=5), Pledge(nemesis="Wolf", dice=2))
    table.do(ANN, Declare(gamble=1))
    table.refuses(ANN, adjust(2), OutOfRange, "3 dice gambled")
    table.refuses(ANN, adjust(2, nemesis="Wolf"), OutOfRange, "2 dice pledged")
    table.do(ANN, adjust(3), adjust(3, nemesis="Wolf"))


@pytest.mark.parametrize(
    ("action", "refusal"),
    [
        (adjust(-1), OutOfRange),
        (adjust(1000), OutOfRange),
        (adjust(0, nemesis="Wolf"), OutOfRange),
        (adjust(100, nemesis="Wolf"), OutOfRange),
        (adjust(5, nemesis="Wolf", player=ANN), NotAllowed),
        (adjust(5, player=BO), NotAllowed),
        (adjust(5, player=CY), NotAllowed),
        (adjust(5, player=DI), NotAllowed),
    ],
)
def test_an_adjustment_that_cannot_be(action, refusal):
    table = Sitting()
    table.do(ANN, AddNemesis(name="Wolf"))
    table.do(BO, Retire())
    table.do(CY, Retire(), CreateCharacter(name="Draft"))
    table.refuses(ANN, action, refusal)


def test_a_bonus_can_be_adjusted_down_to_one():
    table = Sitting()
    table.do(ANN, AddNemesis(name="Wolf", bonus=5), adjust(1, nemesis="Wolf"))
    assert table.game.nemeses[0].bonus == 1


def test_a_player_with_no_character_has_no_dice_and_is_told_to_make_one():
    table = Sitting(bare=True)
    assert table.game.free_dice(BO) == 0
    table.refuses(BO, adjust(5), NoCharacter)


def test_undo_does_not_take_back_the_lists_that_a_step_happened_to_reveal():
    table = Sitting()
    table.do(DI, CreateCharacter(name="Draft", player_name="Di"), TellIt())
    table.do(BO, WriteList(character=table.sheet(DI).id, traits=(("Brave", 1),)))
    table.wait(60)
    table.do(ANN, AddNemesis(name="Wolf"))
    table.refuses(ANN, Undo(), NotAllowed, "nothing to undo")
    assert [trait.name.text for trait in table.sheet(DI).suggestions] == ["Brave"]
