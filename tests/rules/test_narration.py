import pytest

from rules import Declare, Join, Narrate, Vote
from rules.actions.characters import Retire
from rules.actions.monologues import EndMonologue, TakeDie
from rules.actions.seats import Leave, MarkAway
from rules.actions.settings import ChangeSettings
from rules.actions.story import AddPost
from rules.model.events import Narrated, Noted, ResultChanged
from rules.model.refusals import BadText, NotAllowed, NotFound, OutOfDate
from tests.rules.sitting import ANN, BO, CY, DAWN, DI, Sitting


def narrator_of_a_failure(table, roller):
    return table.result(table.fail(roller)).narrator


def test_a_failure_goes_to_whoever_was_named_least_recently():
    table = Sitting()
    named = [narrator_of_a_failure(table, roller) for roller in (ANN, ANN, BO, CY, ANN)]
    assert named == [BO, CY, ANN, BO, CY]


def test_leaving_and_joining_again_does_not_bring_ones_turn_forward():
    table = Sitting()
    assert [narrator_of_a_failure(table, ANN) for _ in range(2)] == [BO, CY]
    table.do(CY, Leave(), Join(player_name="Cy"))
    assert narrator_of_a_failure(table, ANN) == BO


@pytest.mark.parametrize(("players", "narrator"), [(3, CY), (2, BO)])
def test_a_voter_who_went_away_is_named_last(players, narrator):
    table = Sitting(players)
    table.do(ANN, Declare())
    table.do(BO, Vote(choice="accept"), MarkAway())
    assert table.result(table.cast(ANN)).narrator == narrator


def test_any_of_the_others_may_take_over_a_failure_until_it_is_told():
    table = Sitting()
    failure = table.fail(ANN)
    table.refuses(ANN, Narrate(text="Mine"), NotAllowed, "Bo was named")
    table.do(CY, Narrate(text="She falls."), Narrate(text="She falls\nfar.", result=failure))
    (event,) = table.events(Narrated)
    assert (event.result, event.narration.text) == (failure, "She falls\nfar.")
    table.refuses(BO, Narrate(text="No", result=failure), NotAllowed, "Cy has already")
    table.refuses(CY, Narrate(text=" "), BadText)


def test_a_roller_who_is_left_alone_narrates():
    table = Sitting(2)
    failure = table.fail(ANN)
    table.do(BO, Leave())
    table.do(ANN, Narrate(text="I fall."))
    assert table.result(failure).narrator == ANN


def test_a_monologue_is_the_winners():
    table = Sitting()
    table.refuses(ANN, Narrate(text="I win."), NotFound)
    victory = table.win(ANN)
    table.refuses(BO, Narrate(text="Mine"), NotAllowed, "belongs to Ann")
    table.do(ANN, Narrate(text="I win."))
    assert table.result(victory).narration.text == "I win."


def test_narrating_goes_first_to_the_result_that_awaits_the_player():
    table = Sitting()
    victory, failure = table.win(CY), table.fail(ANN)
    table.do(CY, Narrate(text="First"), Narrate(text="Second"))
    assert [table.result(r).narration.text for r in (victory, failure)] == ["First", "Second"]


def test_a_result_lasts_until_its_characters_next_cast():
    table = Sitting()
    first, other = table.win(ANN), table.win(BO)
    table.win(ANN)
    table.refuses(ANN, Narrate(text="Late", result=first), OutOfDate)
    assert table.result(other)


def test_enough_of_the_others_cut_a_monologue_short():
    table = Sitting(4)
    ending = EndMonologue(result=table.win(ANN))
    table.refuses(ANN, ending, NotAllowed, "your own")
    table.do(BO, ending)
    assert table.changes(ResultChanged) == ["objected"]
    table.refuses(BO, ending, NotAllowed, "already")
    table.do(BO, MarkAway())
    table.do(CY, ending)
    assert table.changes(ResultChanged) == ["cut_short"]
    assert (table.result(ending.result).objectors, table.pools()) == ((BO, CY), [4, 4, 4, 4])
    table.do(ANN, Narrate(text="In short"))
    assert not table.result(ending.result).is_withheld
    table.refuses(DI, ending, OutOfDate)


def test_leaving_withdraws_an_objection():
    table = Sitting(4)
    ending = EndMonologue(result=table.win(ANN))
    table.do(BO, ending, Leave(), Join(player_name="Bo"))
    table.do(CY, ending)
    assert table.result(ending.result).turn is None


def test_a_failure_has_no_monologue_to_end():
    table = Sitting()
    table.refuses(BO, EndMonologue(result=table.fail(ANN)), OutOfDate)


def test_a_monologue_is_traded_once_and_the_gamble_is_lost_all_the_same():
    table = Sitting()
    trade = TakeDie(result=table.win(ANN, gamble=3))
    table.refuses(ANN, trade, OutOfDate)
    table.do(ANN, ChangeSettings(trade_monologue=True))
    table.refuses(BO, trade, NotAllowed, "winner’s, Ann")
    table.do(BO, EndMonologue(result=trade.result))
    table.do(ANN, trade)
    result = table.result(trade.result)
    assert (result.turn, result.narrator, result.objectors) == ("traded", BO, ())
    assert [(move.before, move.after) for move in result.moves] == [(4, 1), (1, 2)]
    table.refuses(ANN, trade, OutOfDate)
    table.refuses(ANN, Narrate(text="Mine"), NotAllowed)
    table.do(CY, Narrate(text="She wins."))


def test_a_monologue_that_was_told_cannot_be_traded():
    table = Sitting()
    trade = TakeDie(result=table.win(ANN))
    table.do(ANN, ChangeSettings(trade_monologue=True), Narrate(text="I win."))
    table.refuses(ANN, trade, OutOfDate)


def test_a_new_character_cannot_take_the_old_ones_die():
    table = Sitting()
    trade = TakeDie(result=table.win(ANN))
    table.do(ANN, ChangeSettings(trade_monologue=True), Retire())
    table.knight(ANN)
    table.refuses(ANN, trade, OutOfDate, "left the story")


def test_a_note_goes_to_the_journal():
    table = Sitting()
    table.do(BO, AddPost(key="42", posted_at=DAWN, text="Snow fell."))
    (event,) = table.events(Noted)
    assert (event.key, event.note.text, event.note.by) == ("42", "Snow fell.", BO)


def test_a_voter_who_went_away_remains_one_of_the_others_after_the_cast():
    table = Sitting(2)
    table.do(ANN, ChangeSettings(trade_monologue=True), Declare(trait="Sword"))
    table.do(BO, Vote(choice="accept"), MarkAway())
    victory = table.cast(ANN, 1)
    table.do(ANN, TakeDie(result=victory))
    assert table.result(victory).narrator == BO


def test_a_failure_that_fell_to_a_lone_roller_can_be_taken_over():
    table = Sitting(2)
    table.do(BO, MarkAway())
    failure = table.fail(ANN)
    table.do(BO, Narrate(text="She falls."))
    assert table.result(failure).narrator == BO


def test_a_verdict_keeps_the_voices_of_those_who_leave():
    table = Sitting(2)
    victory = table.win(ANN)
    table.do(BO, EndMonologue(result=victory), Leave())
    assert table.result(victory).objectors == (BO,)
