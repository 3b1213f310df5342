import pytest

from rules import Cast, Declare, Gamble, Give, Vote, Withdraw, chance
from rules.actions.intentions import Revise
from rules.actions.seats import Leave, MarkAway
from rules.actions.settings import ChangeSettings
from rules.actions.votes import MakeOffer, TakeOffer
from rules.model.dice import fair_dice
from rules.model.events import ConflictChanged, PoolChanged, Rolled, Voted
from rules.model.refusals import (
    ConflictOpen,
    NotAllowed,
    NotFound,
    OutOfDate,
    OutOfRange,
    StillWaiting,
)
from rules.model.text import Remark
from rules.play import play
from tests.rules.sitting import ANN, BO, CY, DI, Sitting

LEND, ACCEPT, VETO = Vote(choice="lend"), Vote(choice="accept"), Vote(choice="veto")


def declared(players=3):
    table = Sitting(players)
    table.do(ANN, Declare(want="Pass", avoid="Fall", trait="Sword", gamble=2, place=7))
    return table


def conflict(table):
    return table.game.conflict_of(ANN)


def offers(table):
    return [offer.terms.text for offer in conflict(table).offers]


@pytest.mark.parametrize(("last", "outcome", "pool"), [(1, "victory", 2), (2, "failure", 5)])
def test_the_published_example(last, outcome, pool):
    table = declared()
    assert table.changes(ConflictChanged) == ["declared"]
    table.do(BO, LEND)
    table.do(CY, LEND)
    table.faces = [6, 5, 4, 3, 2, last]
    table.do(ANN, Cast())
    (result,), (rolled,) = table.game.results, table.events(Rolled)
    roll = rolled.roll
    assert [(handful.source, handful.player, handful.faces) for handful in roll.handfuls] == [
        ("trait", ANN, (6, 5)),
        ("story", BO, (4,)),
        ("story", CY, (3,)),
        ("gamble", ANN, (2, last)),
    ]
    assert (roll.want.text, roll.avoid.text, roll.trait.text) == ("Pass", "Fall", "Sword")
    assert (roll.outcome, table.pools(), table.game.conflicts) == (outcome, [pool, 4, 4], ())
    assert [(move.before, move.after) for move in result.moves] == [(4, pool)]
    assert (result.roll, result.place) == (roll, 7)


def test_the_chances():
    percent = [round(float(chance(dice)) * 100, 2) for dice in range(11)]
    assert percent == [0, 16.67, 30.56, 42.13, 51.77, 59.81, 66.51, 72.09, 76.74, 80.62, 83.85]


def test_fair_dice_show_every_face_and_no_other():
    assert set(fair_dice(1000)) == {1, 2, 3, 4, 5, 6}


def test_casting_no_dice_fails_and_gains_a_die():
    table = Sitting(1)
    table.do(ANN, Declare(trait=" "), Cast())
    roll = table.game.results[0].roll
    assert (roll.outcome, roll.faces, roll.trait, table.pools()) == ("failure", [], None, [5])


def test_a_full_pool_gains_nothing():
    table = Sitting(1)
    table.set_pools(999)
    table.fail(ANN)
    assert (table.pools(), table.events(PoolChanged)) == ([999], [])


def test_a_gamble_is_0_to_9_of_the_dice_in_the_pool():
    table = Sitting(1)
    table.refuses(ANN, Declare(gamble=5), OutOfRange, "You have 4 dice. You can gamble 0 to 4")
    table.do(ANN, Declare(gamble=4))
    table.refuses(ANN, Gamble(dice=-1), OutOfRange, "0 to 4")
    table.set_pools(12)
    table.refuses(ANN, Gamble(dice=10), OutOfRange, "0 to 9")
    table.do(ANN, Gamble(dice=9))
    assert (table.game.free_dice(ANN), table.changes(ConflictChanged)) == (3, ["gambled"])


def test_a_player_has_one_intention_and_withdrawing_it_moves_no_dice():
    table = declared()
    table.refuses(ANN, Declare(), ConflictOpen)
    table.do(ANN, Withdraw())
    assert (table.game.free_dice(ANN), table.changes(ConflictChanged)) == (4, ["withdrawn"])
    table.refuses(ANN, Cast(), NotAllowed, "no conflict")


def test_the_roller_casts_and_the_others_vote():
    table = declared()
    table.refuses(ANN, LEND, NotAllowed, "your own roll")
    table.refuses(BO, Cast(conflict=conflict(table).id), NotAllowed, "the roller, Ann")
    table.refuses(BO, Give(dice=1), NotAllowed, "GM")


def test_silence_accepts_once_the_wait_that_began_is_over():
    table = declared()
    table.do(ANN, ChangeSettings(wait=30))
    table.do(BO, ACCEPT)
    table.wait(119)
    table.refuses(ANN, Cast(), StillWaiting, "for Cy. .* in 1 second")
    table.wait(1)
    table.do(ANN, Cast())
    assert len(table.game.results[0].roll.faces) == 4


def test_an_away_player_is_not_waited_for():
    table = declared(2)
    table.do(BO, MarkAway())
    table.do(ANN, Cast())
    assert table.game.results[0].narrator == ANN


def test_two_vetoes_stop_the_roll_and_a_vote_can_change():
    table = declared(4)
    table.do(BO, VETO)
    table.do(CY, VETO, MarkAway())
    table.wait()
    table.refuses(ANN, Cast(), NotAllowed, "vetoed")
    table.do(CY, LEND)
    assert table.events(Voted) == [Voted(conflict=conflict(table).id, choice="lend")]
    table.do(ANN, Cast())
    assert len(table.game.results[0].roll.faces) == 5


def test_one_veto_is_enough_only_where_there_is_one_other():
    table = declared()
    table.do(BO, VETO)
    table.refuses(ANN, Cast(), StillWaiting)
    table.do(CY, MarkAway())
    table.refuses(ANN, Cast(), NotAllowed, "vetoed")


def test_an_away_voter_is_still_one_of_the_others():
    table = declared()
    table.do(BO, VETO)
    table.do(CY, ACCEPT, MarkAway())
    table.do(ANN, Cast())
    assert table.game.tally.failures == 1


def test_revising_clears_the_votes_and_starts_the_wait_again_but_gambling_does_not():
    table = declared()
    card = {"conflict": conflict(table).id, "revision": 0}
    table.do(BO, LEND)
    table.do(ANN, Gamble(dice=1))
    table.do(CY, LEND.but(**card))
    assert conflict(table).voted("lend") == [BO, CY]
    table.wait()
    table.do(ANN, Revise(want="Creep by"))
    revised = conflict(table)
    assert (revised.want.text, revised.avoid, revised.trait) == ("Creep by", None, None)
    assert (revised.revision, revised.ballots, revised.gamble) == (1, (), 1)
    assert table.changes(ConflictChanged) == ["revised"]
    table.refuses(ANN, Cast(), StillWaiting)
    table.refuses(BO, LEND.but(**card), OutOfDate, "revised")
    table.do(ANN, Withdraw())
    table.refuses(BO, LEND.but(**card), OutOfDate, "over")


def test_a_vote_finds_the_conflict_that_is_meant():
    table = Sitting(4)
    table.refuses(DI, LEND, NotFound, "Nobody has")
    table.do(ANN, Declare(place=1))
    table.do(BO, Declare(place=2), ACCEPT.but(place=2))
    table.refuses(DI, LEND, NotFound, "Ann and Bo each")
    table.refuses(DI, LEND.but(roller=CY), NotFound, "That player")
    table.do(CY, LEND.but(place=2))
    table.do(DI, LEND.but(roller=ANN, place=2))
    voters = [[ballot.player for ballot in c.ballots] for c in table.game.conflicts]
    assert voters == [[BO, DI], [CY]]


def test_a_taken_offer_joins_the_intention_and_its_author_lends():
    table = declared()
    table.do(CY, ACCEPT, MakeOffer(terms="Slowly"))
    table.do(BO, VETO, MakeOffer(terms="Hurt"), MakeOffer(terms="Wounded"))
    assert (offers(table), table.changes(ConflictChanged)) == (["Slowly", "Wounded"], ["offered"])
    taking = TakeOffer(offer=conflict(table).offers[1].id)
    table.do(ANN, taking)
    assert (offers(table), table.changes(ConflictChanged)) == (["Slowly"], ["bargained"])
    assert (conflict(table).voted("lend"), conflict(table).voted("accept")) == ([BO], [CY])
    table.refuses(ANN, taking, OutOfDate)
    table.do(ANN, Revise(want="Pass", avoid="Fall", trait="Love"))
    roll = table.result(table.cast(ANN)).roll
    assert [bargain.text for bargain in roll.bargains] == ["Wounded"]


@pytest.mark.parametrize(
    ("then", "stays"),
    [([VETO], True), ([VETO, VETO], True), ([LEND], False), ([VETO, ACCEPT], False)],
)
def test_an_offer_outlasts_only_a_first_vote_that_does_not_lend(then, stays):
    table = declared()
    table.do(CY, MakeOffer(terms="Slowly"), ACCEPT)
    table.do(BO, MakeOffer(terms="Hurt"), *then)
    assert offers(table) == (["Slowly", "Hurt"] if stays else ["Slowly"])


@pytest.mark.parametrize("ending", [VETO, Leave()])
def test_an_offer_is_no_vote_and_stays_through_a_revision_of_the_trait(ending):
    table = declared(2)
    table.do(BO, MakeOffer(terms="Hurt"))
    table.refuses(ANN, Cast(), StillWaiting)
    table.do(ANN, Revise(want="Pass", avoid="Fall", trait="Love"))
    assert offers(table) == ["Hurt"]
    table.do(BO, ending)
    assert offers(table) == []


def test_a_conflict_holds_seven_offers_and_bargains():
    table = declared()
    # One player could once strike them all.
    stored = tuple(Remark(text=f"Term {number}", by=BO) for number in range(7))
    game = table.game.but(conflicts=(conflict(table).but(bargains=stored),))
    with pytest.raises(OutOfRange):
        play(game, MakeOffer(terms="One more"), by=CY, now=table.now, dice=table.throw)
