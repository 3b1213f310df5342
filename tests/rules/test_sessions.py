import pytest

from rules import Cast, CreateCharacter, Declare, Narrate, Vote
from rules.actions.crossing_off import Pledge
from rules.actions.importing import Claim
from rules.actions.nemeses import AddNemesis, CallNemesis, LetEscape
from rules.actions.seats import Leave, MarkAway
from rules.actions.sessions import EndSession
from rules.model.events import SessionEnded
from rules.model.refusals import NotAllowed, OutOfDate
from rules.model.state import Tally
from tests.rules.sitting import ANN, BO, CY, DI, EVE, TRAITS, Sitting


def test_a_pool_below_nine_is_topped_up_even_while_away_but_not_a_drafts():
    table = Sitting()
    table.win(ANN)
    table.set_pools(2, 9, 14)
    table.do(ANN, MarkAway())
    table.do(DI, CreateCharacter(name="Draft", traits=TRAITS), EndSession())
    assert table.pools() == [9, 9, 14, 4]


def test_a_session_ends_once_and_only_after_a_roll():
    table = Sitting()
    table.refuses(BO, EndSession(), NotAllowed, "No roll")
    table.win(ANN)
    table.do(BO, EndSession(session=1))
    tally = Tally(victories=1, rolls=1)
    assert table.events(SessionEnded) == [SessionEnded(session=1, tally=tally)]
    assert (table.game.session, table.last.entry.session) == (2, 1)
    assert (table.game.tally, table.game.last_tally) == (Tally(), tally)
    table.win(ANN)
    table.refuses(CY, EndSession(session=1), OutOfDate)


def test_intentions_and_pledges_carry_over_but_results_and_encounters_do_not():
    table = Sitting()
    table.win(ANN)
    table.do(ANN, AddNemesis(name="Wolf", bonus=3), CallNemesis(nemesis="Wolf"))
    table.do(BO, Pledge(nemesis="Wolf", dice=1), Declare(gamble=2), EndSession())
    (wolf,) = table.game.nemeses
    assert table.game.set_aside(BO) == 3
    assert (table.game.results, wolf.encounter, wolf.calls, wolf.last_session) == ((), None, 0, 1)


@pytest.mark.slow
def test_the_snapshot_does_not_grow_with_a_campaigns_age():
    table = Sitting(2)
    table.do(ANN, AddNemesis(name="Wolf", party=True))
    sizes = []
    for number in range(1, 2001):
        roller, other = (ANN, BO) if number % 2 else (BO, ANN)
        table.do(roller, Declare(want="To cross the ice", trait="Sword"))
        table.do(other, Vote(choice="lend"))
        table.faces = [1] if number % 3 else []
        table.do(roller, Cast())
        table.do(table.game.results[-1].narrator, Narrate(text="The ice sang."))
        if number % 10 == 0:
            table.do(other, CallNemesis(nemesis="Wolf"), LetEscape(nemesis="Wolf"))
            sizes.append(len(table.game.model_dump_json()))
        if number % 40 == 0:
            table.do(other, EndSession())
    assert table.game.session == 51
    assert max(*sizes, len(table.game.model_dump_json())) <= 2 * sizes[1]


def test_characters_with_no_seat_are_topped_up_and_stay_unseated():
    table = Sitting()
    table.move_house(DI)
    table.do(EVE, Claim(former=BO, player_name="Eve"))
    table.fail(EVE)
    table.do(EVE, Leave())
    table.do(DI, EndSession())
    assert [character.pool for character in table.game.characters] == [9, 9, 9]
    assert [player.id for player in table.game.players] == [DI]
