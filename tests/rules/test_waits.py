from datetime import timedelta

import pytest

from rules import Cast, Declare, Gamble, Vote
from rules.actions.deaths_door import Stake
from rules.actions.intentions import Nudge, Revise
from rules.actions.roll_requests import RequestRoll
from rules.actions.seats import EndGame
from rules.actions.settings import ChangeSettings
from rules.actions.votes import MakeOffer, TakeOffer
from rules.actions.waits import Remind, next_reminder
from rules.model.events import Reminded
from rules.model.refusals import NotAllowed, StillWaiting
from tests.rules.sitting import ANN, BO, CLOCK, CY, DAWN, DI, Sitting

HOUR = 3600
ACCEPT, VETO = Vote(choice="accept"), Vote(choice="veto")


def by_post(players=3):
    table = Sitting(players, pace="by-post")
    table.do(ANN, Declare())
    return table


def calls(table):
    return [(event.reason, *event.players) for event in table.events(Reminded)]


def calls_after(table, seconds):
    table.wait(seconds)
    table.do(CLOCK, Remind())
    return calls(table)


def test_one_reminder_half_way_one_call_at_the_end_and_one_reminder_for_the_roller():
    table = by_post()
    table.do(BO, ACCEPT)
    assert next_reminder(table.game) == DAWN + timedelta(hours=12)
    assert calls_after(table, 12 * HOUR - 1) == []
    assert calls_after(table, 1) == [("reminder", CY)]
    assert next_reminder(table.game) == DAWN + timedelta(hours=24)
    assert calls_after(table, 12 * HOUR - 1) == []
    assert calls_after(table, 1) == [("ready", ANN)]
    assert next_reminder(table.game) == DAWN + timedelta(hours=48)
    assert calls_after(table, 24 * HOUR - 1) == []
    assert not table.game.seated(ANN).lapsed
    assert calls_after(table, 1) == [("stalled", ANN)]
    assert table.game.seated(ANN).lapsed
    assert calls_after(table, 100 * HOUR) == []
    assert next_reminder(table.game) is None


def test_a_reminder_that_is_too_late_is_dropped():
    assert calls_after(by_post(), 24 * HOUR) == [("ready", ANN)]


@pytest.mark.parametrize(
    ("wait", "pings", "called"),
    [(598, "auto", True), (598, "always", False), (598, "never", False), (600, "never", True)],
)
def test_a_live_wait_has_a_half_way_reminder_only_under_auto(wait, pings, called):
    table = Sitting(2)
    table.do(ANN, ChangeSettings(wait=wait, pings=pings), Declare())
    assert (next_reminder(table.game) - table.now).seconds == (wait / 2 if called else wait)
    assert calls_after(table, 300) == [("reminder", BO)] * called


def test_a_live_veto_reminds_the_roller_and_not_the_last_voter():
    table = Sitting(4)
    table.do(ANN, Declare())
    table.do(BO, VETO)
    table.do(CY, VETO)
    assert calls_after(table, 60) == [("vetoed", ANN)]
    assert calls_after(table, HOUR) == []


def test_a_live_roller_who_has_acted_since_the_last_vote_is_not_reminded():
    table = Sitting(2)
    table.do(ANN, Declare())
    table.do(BO, ACCEPT)
    table.do(ANN, Gamble(dice=1))
    assert next_reminder(table.game) is None


@pytest.mark.parametrize(
    ("wait", "rolls", "is_away"),
    [
        (450, "--------", True),
        (450, "-------", False),
        (120, "h--", True),
        (120, "h-", False),
        (120, "-vh-", False),
        (HOUR, "---", False),
    ],
)
def test_two_live_rolls_missed_running_and_an_idle_hour_mark_away(wait, rolls, is_away):
    """`h` is an hour of talk, `v` a roll on which Bo votes, and `-` one that he misses."""
    table = Sitting(2)
    table.do(ANN, ChangeSettings(wait=wait))
    for roll in rolls:
        if roll == "h":
            table.wait(HOUR)
            continue
        table.do(ANN, Declare())
        if roll == "v":
            table.do(BO, ACCEPT)
        table.wait(wait)
        table.do(ANN, Cast())
    assert table.game.seated(BO).away == is_away


def test_the_roller_is_called_once_when_the_last_vote_is_in():
    table = by_post(2)
    table.do(BO, ACCEPT)
    assert calls(table) == [("ready", ANN)]
    table.do(ANN, Gamble(dice=1))
    table.do(BO, Vote(choice="lend"))
    assert calls(table) == []
    assert calls_after(table, 12 * HOUR) == []


def test_a_roller_who_bargains_past_a_veto_is_called_again_when_the_last_vote_is_in():
    table = by_post(4)
    table.do(BO, VETO, MakeOffer(terms="Hurt"))
    table.do(CY, VETO)
    assert calls(table) == [("vetoed", ANN)]
    table.do(ANN, TakeOffer(offer=table.game.conflicts[0].offers[0].id))
    assert calls_after(table, 12 * HOUR) == [("reminder", DI)]
    table.do(DI, ACCEPT)
    assert calls(table) == [("ready", ANN)]


def test_a_roller_who_is_alone_is_not_called_until_they_vanish():
    table = by_post(1)
    assert (calls(table), next_reminder(table.game)) == ([], DAWN + timedelta(hours=24))
    assert calls_after(table, 24 * HOUR) == [("stalled", ANN)]
    assert next_reminder(table.game) is None


def test_a_door_has_reminders_too():
    table = Sitting(2, pace="by-post")
    door = table.door(ANN)
    assert calls_after(table, 12 * HOUR) == [("reminder", BO)]
    table.do(BO, Stake(door=door, dice=0))
    assert table.events(Reminded) == [Reminded(reason="ready", subject=door, players=(ANN,))]


def test_one_nudge_for_each_wait():
    table = by_post()
    table.do(BO, ACCEPT)
    table.do(ANN, Nudge())
    assert calls(table) == [("nudge", CY)]
    table.refuses(ANN, Nudge(), NotAllowed, "once already")
    table.do(ANN, Revise(want="Less"), Nudge())
    assert calls(table) == [("nudge", BO, CY)]
    by_post(1).refuses(ANN, Nudge(), NotAllowed, "nobody to nudge")


@pytest.mark.parametrize(
    ("left", "told"),
    [(599, "9 minutes 59 seconds"), (659, "10 minutes"), (3690, "1 hour 1 minute")],
)
def test_an_early_cast_is_told_how_long_is_left(left, told):
    table = by_post()
    table.wait(24 * HOUR - left)
    table.refuses(ANN, Cast(), StillWaiting, rf"Bo and Cy\..* in {told}\.")


def test_an_ended_game_is_due_no_reminder():
    table = Sitting(3)
    table.do(ANN, RequestRoll(player=BO))
    assert next_reminder(table.game) is not None
    table.do(ANN, EndGame())
    assert next_reminder(table.game) is None
