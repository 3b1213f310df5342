import random
from typing import get_args

import pytest

from bot.lore.inspire import Kind, inspire, prompts
from rules.actions.crossing_off import Pledge
from rules.actions.erasure import erased
from rules.actions.nemeses import AddNemesis
from rules.actions.seats import Leave
from tests.chronicle.tables import ANA, BO, CY, Table

each_kind = pytest.mark.parametrize("kind", get_args(Kind))


def draws(game, kind, **options):
    rng = random.Random(1)
    return {inspire(game, kind, rng, **options) for _ in range(1000)}


@each_kind
def test_a_table_has_forty_different_entries_and_no_unknown_placeholder(kind):
    assert len(set(prompts(kind))) == len(prompts(kind)) >= 40
    needs = set().union(*(prompt.needs for prompt in prompts(kind)))
    assert needs == {"character", "trait", "other", "nemesis"}


@each_kind
def test_with_nothing_to_draw_on_only_plain_entries_are_used(kind):
    plain = {prompt.template for prompt in prompts(kind) if not prompt.needs}
    assert len(plain) >= 20
    assert draws(None, kind) == draws(Table(seated=False).game, kind) == plain


@each_kind
def test_a_full_game_is_drawn_on(kind):
    table = Table()
    table.do(ANA, AddNemesis(name="Old Hunger"))
    drawn = "\n".join(draws(table.game, kind))
    assert all(name in drawn for name in ("Ilvane", "Torhal", "Senneth", "Old Hunger"))
    assert "{" not in drawn


def test_a_complication_is_about_the_named_character_and_their_own_traits():
    drawn = draws(Table().game, "complication", about="Torhal")
    assert any("Ruinously good manners" in text for text in drawn)
    assert not any("Supplies for two" in text for text in drawn)
    blamed = {text for text in drawn if text.startswith("The blame falls")}
    assert {text.split(" could")[0] for text in blamed} == {
        "The blame falls on Ilvane, and Torhal",
        "The blame falls on Senneth, and Torhal",
    }


def test_a_character_who_has_left_the_story_borrows_no_traits():
    drawn = "\n".join(draws(Table().game, "complication", about="Ghost"))
    assert "Ghost" in drawn
    assert "“" not in drawn


def test_the_departed_the_crossed_off_and_the_erased_are_left_out():
    table = Table()
    table.do(ANA, AddNemesis(name="Old Hunger"))
    table.do(ANA, Pledge(nemesis="Old Hunger", dice=1))
    table.do(BO, Leave())
    drawn = "\n".join(draws(erased(table.game, {CY}), "scene"))
    assert "Ilvane" in drawn
    assert not any(gone in drawn for gone in ("Old Hunger", "Torhal", "erased", "“”"))


def test_what_players_wrote_is_not_a_template():
    table = Table(seated=False)
    name = "{trait} {0.__class__} $x %s {"
    table.enter(ANA, name)
    wanted = {
        prompt.template.replace("{character}", name)
        for prompt in prompts("scene")
        if prompt.needs == {"character"}
    }
    assert wanted <= draws(table.game, "scene")
