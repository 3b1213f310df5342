import pytest

from rules import Declare
from rules.actions.settings import ChangeSettings
from rules.actions.traits import AddTrait, LowerTrait, RaiseTrait, RenameTrait
from rules.model.events import TraitChanged
from rules.model.refusals import BadText, ConflictOpen, OutOfRange
from tests.rules.sitting import ANN, Sitting


@pytest.fixture
def table():
    return Sitting(1)


def bonuses(table):
    return {trait.name.text: trait.bonus for trait in table.sheet(ANN).traits}


def test_a_new_trait_costs_the_price_of_its_bonus(table):
    table.do(ANN, AddTrait(name="Song", bonus=2), AddTrait(name="Scar"))
    assert (table.pools(), bonuses(table)["Song"], bonuses(table)["Scar"]) == ([0], 2, 0)
    table.refuses(ANN, AddTrait(name="Owl", bonus=1), OutOfRange, "costs 2 dice. You have 0 dice.")


@pytest.mark.parametrize(("raise_cost", "left"), [("full", 4), ("difference", 8)])
def test_raising_from_two_to_three(table, raise_cost, left):
    table.set_pools(10)
    table.do(ANN, ChangeSettings(raise_cost=raise_cost), RaiseTrait(trait="Sword", bonus=3))
    (event,) = table.events(TraitChanged)
    assert (table.pools(), event.before.bonus, event.after.bonus) == ([left], 2, 3)


@pytest.mark.parametrize(("bonus", "pool", "kept"), [(2, 5, 2), (1, 6, 1), (0, 7, None)])
def test_lowering_gives_a_die_a_point_and_removes_at_zero(table, bonus, pool, kept):
    table.do(ANN, LowerTrait(trait="Love", bonus=bonus))
    assert (table.pools(), bonuses(table).get("Love")) == ([pool], kept)
    assert bonuses(table)["Sword"] == 2


def test_dropping_a_trait_with_no_bonus_and_rewording_are_free(table):
    table.do(ANN, AddTrait(name="Scar"), LowerTrait(trait="Scar", bonus=0))
    table.do(ANN, RenameTrait(trait="Sword", to="SWORD"), RenameTrait(trait="Oath", to="Vow"))
    assert bonuses(table) == {"SWORD": 2, "Horse": 1, "Love": 3, "Vow": 2}
    assert table.pools() == [4]


@pytest.mark.parametrize(
    ("action", "refusal"),
    [
        (AddTrait(name="sword"), BadText),
        (AddTrait(name="Song", bonus=-1), OutOfRange),
        (AddTrait(name="Song", bonus=21), OutOfRange),
        (RaiseTrait(trait="Sword", bonus=2), OutOfRange),
        (RaiseTrait(trait="Sword", bonus=21), OutOfRange),
        (LowerTrait(trait="Sword", bonus=2), OutOfRange),
        (LowerTrait(trait="Horse", bonus=1), OutOfRange),
        (LowerTrait(trait="Sword", bonus=-1), OutOfRange),
        (RenameTrait(trait="Sword", to="horse"), BadText),
    ],
)
def test_a_change_that_cannot_be(table, action, refusal):
    table.set_pools(100)
    table.refuses(ANN, action, refusal)


def test_rewording_tells_what_the_trait_was(table):
    table.do(ANN, RenameTrait(trait="Oath", to="Vow"))
    (event,) = table.events(TraitChanged)
    assert (event.before.name.text, event.after.name.text) == ("Oath", "Vow")


def test_a_character_has_25_traits_at_most(table):
    table.do(ANN, *(AddTrait(name=f"Trait {number}") for number in range(21)))
    table.refuses(ANN, AddTrait(name="One more"), OutOfRange, "25 Traits")


def test_gambled_dice_buy_nothing(table):
    table.do(ANN, Declare(gamble=3))
    table.refuses(
        ANN, RaiseTrait(trait="Horse", bonus=2), OutOfRange, "4 dice, with 3 already gambled"
    )


def test_the_trait_in_an_intention_cannot_change(table):
    table.do(ANN, Declare(trait="Sword"), LowerTrait(trait="Love", bonus=2))
    table.refuses(ANN, LowerTrait(trait="Sword", bonus=1), ConflictOpen)
    table.refuses(ANN, RenameTrait(trait="Sword", to="Axe"), ConflictOpen)


def test_lowering_is_refused_if_the_pool_cannot_hold_the_dice(table):
    table.set_pools(998)
    table.refuses(ANN, LowerTrait(trait="Love", bonus=1), OutOfRange, "999")
    table.do(ANN, LowerTrait(trait="Love", bonus=2))
    assert table.pools() == [999]
