import pytest

from rules import CreateCharacter
from rules.actions.characters import Retire
from rules.actions.nemeses import (
    AddNemesis,
    AdoptNemesis,
    CallNemesis,
    DefeatNemesis,
    DropShare,
    EditNemesis,
    LetEscape,
    ShareNemesis,
)
from rules.actions.seats import Join, MarkAway
from rules.model.events import NemesisChanged
from rules.model.refusals import BadText, NotAllowed, OutOfRange
from rules.model.text import Line, Name
from tests.rules.sitting import ANN, BO, CY, DI, Sitting

CALL = CallNemesis(nemesis="Wolf")
HUNGRY = Line(text="Hungry", by=CY)


def with_wolf(bonus=1, **more):
    table = Sitting()
    table.do(ANN, AddNemesis(name="Wolf", bonus=bonus, **more))
    return table


def wolf(table):
    return table.game.nemeses[0]


def test_a_nemesis_starts_at_one_unless_the_host_enters_more():
    table = Sitting()
    table.refuses(BO, AddNemesis(name="Wolf", bonus=2), NotAllowed, "Only the host")
    table.do(BO, AddNemesis(name="Wolf", about="Hungry"))
    assert (wolf(table).bonus, wolf(table).holders) == (1, (table.sheet(BO).id,))
    (event,) = table.events(NemesisChanged)
    assert (event.change, event.nemesis, event.about.text) == ("added", wolf(table).id, "Hungry")
    table.refuses(ANN, AddNemesis(name="WOLF"), BadText)
    table.refuses(ANN, AddNemesis(name="Owl", bonus=0), OutOfRange)
    table.refuses(ANN, AddNemesis(name="Owl", bonus=100), OutOfRange)


def test_a_game_has_a_hundred_nemeses_at_most():
    table = Sitting(1)
    table.do(ANN, *(AddNemesis(name=f"Wolf {number}") for number in range(100)))
    table.refuses(ANN, AddNemesis(name="Owl"), OutOfRange, "100")


def test_a_share_is_taken_dropped_or_ended_by_retiring():
    table = with_wolf(about="Hungry")
    table.do(BO, ShareNemesis(nemesis="Wolf"))
    assert [(e.change, e.about) for e in table.events(NemesisChanged)] == [("shared", None)]
    table.refuses(BO, ShareNemesis(nemesis="Wolf"), NotAllowed, "already")
    table.do(CY, ShareNemesis(nemesis="Wolf"), Retire())
    table.do(ANN, DropShare(nemesis="Wolf"))
    assert table.changes(NemesisChanged) == ["dropped"]
    table.refuses(ANN, DropShare(nemesis="Wolf"), NotAllowed, "no share")
    assert wolf(table).holders == (table.sheet(BO).id,)


def test_editing_keeps_the_author_of_what_is_left_alone():
    table = with_wolf(about="Hungry")
    table.do(BO, EditNemesis(nemesis="Wolf", name="Wolf", about="Fed"), AddNemesis(name="Owl"))
    assert (wolf(table).name.by, wolf(table).about.by) == (ANN, BO)
    table.do(CY, EditNemesis(nemesis="Wolf", name="Hound", about="Fed"))
    (event,) = table.events(NemesisChanged)
    assert (event.change, event.name.text, event.about.by) == ("edited", "Hound", BO)
    table.refuses(BO, EditNemesis(nemesis="Hound", name="owl"), BadText)


@pytest.mark.parametrize(
    ("bonus", "before", "after"), [(5, (4, 2, 9), [6, 4, 10]), (4, (5, 3, 3), [6, 5, 4])]
)
def test_the_bonus_is_divided_and_the_rest_goes_to_the_smallest_pools(bonus, before, after):
    table = with_wolf(bonus, party=True)
    table.set_pools(*before)
    table.do(CY, CALL)
    assert (table.pools(), table.changes(NemesisChanged)) == (after, ["called"])


def test_only_holders_are_paid():
    table = with_wolf(3)
    table.do(BO, CALL)
    assert table.pools() == [7, 4, 4]


def test_with_no_holder_present_every_present_character_in_play_is_paid():
    table = with_wolf(4)
    table.do(ANN, MarkAway())
    table.do(DI, CreateCharacter(name="Draft"), CALL)
    assert table.pools() == [4, 6, 6, 20]


def test_with_nobody_to_pay_it_cannot_be_called():
    table = Sitting(1)
    table.do(ANN, AddNemesis(name="Wolf"), Retire())
    table.refuses(ANN, CALL, NotAllowed, "no character is present")


def test_an_encounter_holds_two_and_a_nemesis_is_in_one():
    table = with_wolf()
    table.do(ANN, AddNemesis(name="Owl"), AddNemesis(name="Eel"))
    table.refuses(ANN, CALL.but(second="Wolf"), NotAllowed, "already in an encounter")
    table.do(ANN, CALL.but(second="Owl"))
    table.refuses(ANN, CallNemesis(nemesis="Eel"), NotAllowed, "Wolf and Owl")
    table.refuses(ANN, CALL.but(place=7), NotAllowed, "already in an encounter")
    table.do(ANN, CallNemesis(nemesis="Eel", place=7))
    assert table.pools() == [7, 4, 4]


@pytest.mark.parametrize(
    ("action", "change", "before", "after"),
    [
        (DefeatNemesis, "defeated", 1, 2),
        (DefeatNemesis, "defeated", 99, 99),
        (LetEscape, "escaped", 1, 1),
    ],
)
def test_leaving_an_encounter(action, change, before, after):
    table = with_wolf(before)
    table.refuses(BO, action(nemesis="Wolf"), NotAllowed, "not in an encounter")
    table.do(BO, CALL, action(nemesis="Wolf"))
    assert (wolf(table).bonus, table.changes(NemesisChanged)) == (after, [change])
    table.do(BO, CALL)
    assert (wolf(table).calls, wolf(table).last_session) == (2, 1)


def test_a_villain_is_adopted_once():
    table = Sitting()
    adopt = AdoptNemesis(lineage="9:4", name=Name(text="Wolf", by=CY), about=HUNGRY, bonus=6)
    table.refuses(BO, adopt.but(bonus=0), OutOfRange)
    table.do(BO, adopt)
    assert [(e.change, e.about) for e in table.events(NemesisChanged)] == [("adopted", HUNGRY)]
    assert (wolf(table).bonus, wolf(table).name.by) == (6, CY)
    table.do(DI, Join(player_name="Di"))
    table.knight(DI)
    assert wolf(table).holders == tuple(table.sheet(each).id for each in (ANN, BO, CY, DI))
    table.refuses(ANN, adopt, NotAllowed, "already at this table")
    table.do(ANN, adopt.but(lineage="9:5", name=Name(text="Owl", by=CY), bonus=1))
