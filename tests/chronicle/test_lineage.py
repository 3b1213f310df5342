import pytest

from bot.chronicle.lineage import Record, histories
from rules.actions.crossing_off import Pledge, SplitNemesis
from rules.actions.mistakes import Adjust
from rules.actions.nemeses import AddNemesis, CallNemesis, DefeatNemesis, EditNemesis, LetEscape
from rules.actions.sessions import EndSession
from rules.model.events import Adjusted, NemesisChanged, Undone
from tests.chronicle.tables import ANA, Table


@pytest.fixture
def table():
    table = Table()
    table.do(ANA, AddNemesis(name="Rust", about="It waits."))
    for leaves in (DefeatNemesis, LetEscape):
        table.do(ANA, CallNemesis(nemesis="Rust"))
        table.do(ANA, leaves(nemesis="Rust"))
    table.roll(ANA)
    table.do(ANA, EndSession())
    table.do(ANA, CallNemesis(nemesis="Rust"))
    table.do(ANA, DefeatNemesis(nemesis="Rust"))
    table.undo()
    table.do(ANA, Adjust(nemesis="Rust", to=7, reason="It grew"))
    table.do(ANA, Pledge(nemesis="Rust", dice=7))
    table.do(ANA, SplitNemesis(nemesis="Rust", first="Flake", first_bonus=4, second="Stain"))
    return table


def test_a_history_runs_from_listing_to_heirs(table):
    rust, flake, stain = histories(table.entries).values()
    assert (rust.name.text, rust.about.text, rust.bonus) == ("Rust", "It waits.", 7)
    assert (rust.record, rust.crossed_off_in) == (Record(calls=3, defeats=1, first=1, last=2), 2)
    assert rust.heirs == (flake.id, stain.id)
    assert (stain.forebear, stain.bonus, stain.crossed_off) == (rust.id, 3, False)


def test_only_the_entries_about_nemeses_are_needed(table):
    wanted = NemesisChanged | Adjusted | Undone
    few = [e for e in table.entries if any(isinstance(event, wanted) for event in e.events)]
    assert histories(few) == histories(table.entries)


def test_undoing_brings_a_nemesis_back_without_heirs(table):
    table.undo()
    table.undo()
    [rust] = histories(table.entries).values()
    assert (rust.crossed_off, rust.heirs, rust.bonus) == (False, (), 7)


def test_an_edit_can_remove_the_line_about_it():
    table = Table()
    table.do(ANA, AddNemesis(name="Rust", about="It waits."))
    table.do(ANA, EditNemesis(nemesis="Rust", name="Rot"))
    [rot] = histories(table.entries).values()
    assert (rot.name.text, rot.about) == ("Rot", None)
