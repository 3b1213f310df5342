"""An entry says which event moved each die."""

import pytest

from bot.storage.old_shapes import convert_entry, converted
from rules.actions.nemeses import AddNemesis, CallNemesis
from rules.model.events import Entry, PoolChanged
from tests.rules.games import random_game
from tests.rules.sitting import ANN, BO, Sitting


def test_each_of_two_nemeses_has_its_own_payout():
    table = Sitting()
    table.do(ANN, AddNemesis(name="Sun", bonus=3))
    table.do(BO, AddNemesis(name="Hrim"), CallNemesis(nemesis="Sun", second="Hrim"))
    paid = {
        event.name.text: [(move.who.player, move.after - move.before) for move in moves]
        for event, moves in table.last.entry.with_moves()
        if moves
    }
    assert paid == {"Sun": [(ANN, 3)], "Hrim": [(BO, 1)]}


def causes_in(entry):
    return [(event, moves) for event, moves in entry.with_moves() if moves]


@pytest.mark.parametrize("rules", ["poolaris", "pool"])
def test_an_entry_of_format_1_reads_as_it_would_with_its_causes(rules):
    reasons = set()
    for seed in range(12):
        for entry in random_game(seed, rules=rules, steps=300)[1]:
            moved = [event for event in entry.events if isinstance(event, PoolChanged)]
            assert None not in [event.cause for event in moved]
            stored = entry.model_dump_json(exclude={"events": {"__all__": {"cause"}}})
            old = Entry.model_validate_json(converted(convert_entry, stored.encode()) or stored)
            assert causes_in(old) == causes_in(entry)
            reasons.update(event.why for event in moved)
    assert reasons >= {"draft", "trait", "roll", "top_up", "adjust", "undo"}
