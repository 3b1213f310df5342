import random
from itertools import pairwise
from typing import get_args

import pytest

from bot.cards.scene.idea import prompt_text
from bot.cogs.dealing import who_plays
from bot.lore.deck import SOURCES, Kind, prompts, prompts_by_key
from bot.lore.inspire import deal, draw
from bot.lore.topics import Past, Topic
from rules.actions.crossing_off import Pledge
from rules.actions.erasure import erased
from rules.actions.nemeses import AddNemesis
from rules.actions.seats import Leave
from rules.model import limits
from rules.model.state import Idea
from tests.chronicle.tables import ANA, BO, CY, Table

each_kind = pytest.mark.parametrize("kind", get_args(Kind))
STORY = ("loose_end", "nemesis", "failure")
A_NOTE, A_FAILURE = Topic("note", step=9, key="n"), Topic("failure", 900, 8)


def draws(game, kind, player=ANA, past=Past()):  # noqa: B008
    rng, who = random.Random(1), game and who_plays(game, player)
    ideas = {draw(kind, game, who, past, rng) for _ in range(500)}
    return {prompt_text(game, who, idea, ()) for idea in ideas}


def session_of(game, past, seed, length):
    rng = random.Random(seed)
    for turn in range(length):
        player = game.players[turn % len(game.players)]
        idea = deal(game, who_plays(game, player.id), past, rng)
        game = game.but(dealt=(*game.dealt, idea)[-limits.IDEAS :])
    return game.dealt


@each_kind
def test_a_table_has_forty_different_entries_and_no_unknown_placeholder(kind):
    assert len({prompt.key for prompt in prompts(kind)}) == len(prompts(kind)) >= 40
    assert {prompt.topic for prompt in prompts(kind)} <= SOURCES.keys()


def test_every_scene_prompt_asks_a_question_and_every_topic_has_several():
    assert all(prompt.template.endswith("?") for prompt in prompts("scene"))
    neutral = [prompt.topic for prompt in prompts("scene") if not prompt.is_poolaris]
    assert len(neutral) >= 60
    assert all(neutral.count(topic) >= 6 for topic in SOURCES)


def test_a_question_fits_five_lines_of_a_phone_or_three_below_a_quotation():
    names = dict.fromkeys(("character", "other", "dead"), "Senneth")
    names |= {"nemesis": "The Alderman Below", "trait": "Knows rotten ice by the sound"}
    for prompt in prompts("scene"):
        question = prompt.template.format_map(dict.fromkeys(SOURCES, "") | names).strip()
        assert len(question) <= (165 if prompt.needs <= names.keys() else 95), question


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


def test_a_character_is_asked_about_their_own_nemeses_and_unrolled_traits():
    table = Table()
    table.do(ANA, AddNemesis(name="Old Hunger"))
    past = Past(rolled_traits=frozenset({"Wick, who hums the way"}))
    drawn = "\n".join(draws(table.game, "scene", BO, past))
    assert "Ruinously good manners" in drawn
    assert not any(other in drawn for other in ("Old Hunger", "Supplies for two", "Wick"))


def test_the_departed_the_crossed_off_and_the_erased_are_left_out():
    table = Table()
    table.do(ANA, AddNemesis(name="Old Hunger"))
    table.do(ANA, Pledge(nemesis="Old Hunger", dice=1))
    table.do(BO, Leave())
    drawn = "\n".join(draws(erased(table.game, {CY}), "scene"))
    assert "Ilvane" in drawn
    assert not any(gone in drawn for gone in ("Old Hunger", "Torhal", "erased", "“”"))


def test_what_players_wrote_is_neither_a_template_nor_markup():
    table = Table(seated=False)
    table.enter(ANA, "{trait} {0.real} *x* %s {")
    drawn = [text for text in draws(table.game, "scene") if "%s" in text]
    assert drawn
    assert all(r"{trait} {0.real} \*x\* %s {" in text for text in drawn)


def test_a_question_that_this_version_lacks_has_a_steady_stand_in():
    game = Table().game
    idea = Idea(source="nemesis", question="unknown", subject=77)
    (text,) = {prompt_text(game, who_plays(game, ANA), idea, ()) for _ in range(5)}
    assert text in {prompt.template for prompt in prompts("scene") if not prompt.is_poolaris}


@pytest.mark.parametrize("seed", range(6))
def test_a_session_repeats_no_question_and_no_source_and_the_story_comes_first(seed):
    table = Table()
    table.do(ANA, AddNemesis(name="Old Hunger", party=True))
    dealt = session_of(table.game, Past((A_NOTE, A_FAILURE)), seed, 50)
    assert len({idea.question for idea in dealt}) == 50
    assert all(one.source != other.source for one, other in pairwise(dealt))
    assert dealt[0].source in STORY
    assert sum(idea.source in STORY for idea in dealt[:20]) >= 10


def test_a_lone_loose_end_is_not_every_other_idea():
    dealt = session_of(Table().game, Past((A_NOTE,)), 1, 20)
    assert 4 <= sum(idea.source == "loose_end" for idea in dealt) <= 5


def test_a_small_deck_is_used_up_before_any_idea_returns():
    table = Table("pool", seated=False)
    table.enter(ANA, "Vega", traits=(("Brave", 1), ("Tall", 1), ("Kind", 1)))
    game = table.game.but(players=table.game.players[1:])
    topics = [prompt.topic for prompt in prompts("scene") if not prompt.is_poolaris]
    size = topics.count("") + 3 * topics.count("trait")
    dealt = session_of(game, Past(), 1, size + 5)
    assert len(set(dealt[:size])) == size == len(set(dealt))
    assert not any(prompts_by_key()[idea.question].is_poolaris for idea in dealt)
