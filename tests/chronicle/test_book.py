import random
import re
from xml.etree import ElementTree

import pytest

from bot.chronicle.book import publish
from bot.chronicle.chart import COLUMNS, strips
from bot.chronicle.family import DEEPEST, family_tree
from bot.chronicle.lineage import History, histories
from bot.chronicle.stats import stats
from bot.chronicle.story import retell
from rules.actions.erasure import erased
from rules.actions.mistakes import Adjust
from rules.actions.nemeses import AddNemesis
from rules.model.events import Rolled
from rules.model.rulesets import RULE_SETS
from rules.model.text import Name
from tests.chronicle.campaigns import dynasty, long_war, winter
from tests.chronicle.tables import ANA, BO, Table
from tests.rules.games import random_game

each_format = pytest.mark.parametrize("kind", ["markdown", "html"])


def files(game, entries, kind, session=None, size_limit=10**7):
    return publish(game, entries, format=kind, session=session, size_limit=size_limit)


def whole(table, kind, session=None):
    [(_, contents)] = files(table.game, table.entries, kind, session)
    return contents.decode()


@pytest.fixture(scope="module")
def war():
    return long_war(5000)


@each_format
def test_a_book_holds_the_cast_the_nemeses_the_story_and_the_credits(kind):
    book = whole(winter(), kind)
    for wanted in (
        "3 sessions · 4 conflicts · 1 death",
        "5 January 2031 to 19 January 2031",
        "Died in session 2",
        "Retired in session 3",
        "Appeared once, in session 1 · Defeated once · Crossed off in session 2",
        "Began with 10, ranged from 8 to 13, died with 8",
        "The last sledge hears its own name called",
        "Under her boots the lamps come on",
        "The failure led to death’s door.",
        "Senneth sets out two bowls",
        *("Chris", "James V. West", "Mike Holmes", "Kenway", "Ben Lehman", "unofficial"),
    ):
        assert wanted in book


def test_a_roll_is_one_line_before_its_telling_and_its_dice_follow_the_session():
    story, _, ledger = whole(winter(), "markdown", 1).partition("# The dice")
    assert "◇ Ilvane, Torhal and Senneth enter the story." in story
    assert "◆ Torhal: Pass the yearly examination · **Failure**\n\nHe bows," in story
    assert not re.search("→|★|Lent by", story)
    assert ledger.index("Torhal · Failure · 4 dice") < ledger.index("topped up")


def test_an_arc_has_a_players_own_words_and_turning_points_and_no_other_roll():
    arcs = whole(winter(), "markdown").partition("## The arc of")[2].partition("## The Nem")[0]
    for wanted in ("She walks ahead", "defeated by Ilvane", "Guardian to Wick", "Keep humming"):
        assert wanted in arcs
    for unwanted in ("Take the road", "Pass the yearly", "He bows", "enters the story"):
        assert unwanted not in arcs


@each_format
def test_one_session_is_told_as_things_stood_at_its_end(kind):
    table = winter()
    first, third = whole(table, kind, 1), whole(table, kind, 3)
    assert not any(later in first for later in ("Session 2", "Odrec", "Died", "The Clerk"))
    assert "Guardian to Wick" in third
    assert not any(earlier in third for earlier in ("Session 1", "Fences by listening"))


@each_format
def test_a_game_with_no_story_yet_has_a_book(kind):
    assert "Nothing has been told yet." in whole(Table(seated=False), kind)
    assert "Nothing has been told yet." in whole(Table(), kind, session=9)


@each_format
def test_a_game_without_its_journal_still_has_its_cast_and_nemeses(kind):
    table = winter()
    table.entries = []
    assert all(name in whole(table, kind) for name in ("Ilvane", "Examiner Pell"))


@each_format
def test_what_was_undone_or_erased_is_not_in_the_book(kind):
    table = winter()
    table.do(ANA, AddNemesis(name="Slip of the pen"))
    table.undo()
    table.game = erased(table.game, {BO})
    table.entries = [erased(entry, {BO}) for entry in table.entries]
    book = whole(table, kind)
    assert "A forgotten knight" in book
    assert not any(gone in book for gone in ("Slip of the pen", "Torhal", "Keep humming"))


@pytest.mark.parametrize(
    ("title", "session", "name"),
    [
        ("Été: ../the End!", None, "ete-the-end-chronicle.md"),
        ("北", 1, "session-1.md"),
        ("㎒" * 80, None, "mhz" * 13 + "m-chronicle.md"),
    ],
)
def test_file_names_are_safe(title, session, name):
    table = Table(name=title)
    assert files(table.game, table.entries, "markdown", session)[0][0] == name


@each_format
@pytest.mark.slow
def test_five_thousand_conflicts_arrive_in_parts_with_none_lost(war, kind):
    parts = files(war.game, war.entries, kind, size_limit=60_000)
    names = [name for name, _ in parts]
    assert len(parts) > 5
    assert names == sorted(set(names))
    assert all(50_000 < len(contents) <= 60_000 for _, contents in parts[:-1])
    texts = [contents.decode() for _, contents in parts]
    assert re.findall(r"Deed (\d+)", "".join(texts)) == [str(n) for n in range(5000)]
    for number, text in enumerate(texts, start=1):
        assert f"Part {number} of {len(parts)}" in text
        assert "Ben Lehman" in text
        assert re.search(r"(## |<h2>)(Session|The Pools)", text.partition("Deed ")[0])


@pytest.mark.parametrize(("kind", "least"), [("markdown", 1400), ("html", 15_500)])
def test_no_part_is_over_the_limit_wherever_it_falls(kind, least):
    table = winter()
    for limit in range(least, least + 3000, 97):
        parts = [part for _, part in files(table.game, table.entries, kind, size_limit=limit)]
        assert max(map(len, parts)) <= limit
        assert all(part.count(b"<section") == part.count(b"</section>") for part in parts)


@pytest.mark.parametrize("limit", [100, 900])
def test_a_limit_too_small_for_one_happening_is_an_error(limit):
    table = winter()
    with pytest.raises(ValueError, match="does not fit"):
        files(table.game, table.entries, "markdown", size_limit=limit)


def test_a_long_chart_is_thinned_and_keeps_its_extremes(war):
    [strip] = strips(war.entries, {})
    assert len(strip.points) <= 3 * COLUMNS + 2
    assert len(strip.sessions) <= 8
    assert (min(strip.pools), max(strip.pools)) == (0, 15)
    assert strip.pools[-1] == war.game.character_of(ANA).pool


def test_one_great_hoard_does_not_flatten_the_other_strips():
    table = Table()
    table.do(ANA, Adjust(to=999, reason="Treasure"))
    assert [strip.ceiling for strip in strips(table.entries, {})] == [1000, 10, 10]


@pytest.mark.slow
def test_a_line_deeper_than_the_recursion_limit_has_a_tree():
    tree = family_tree(histories(dynasty(1100).entries))
    assert len({branch.history.id for branch in tree}) == len(tree) == 2201
    assert max(len(branch.rails) for branch in tree) == DEEPEST


def test_forebears_in_a_circle_or_unknown_are_each_shown_once():
    name = Name(text="Loop", by=ANA)
    odd = {
        1: History(1, name, 1, forebear=2, heirs=(2,)),
        2: History(2, name, 1, forebear=1, heirs=(1,)),
        3: History(3, name, 1, forebear=3, heirs=(3,)),
        4: History(4, name, 1, forebear=99),
    }
    assert sorted(branch.history.id for branch in family_tree(odd)) == [1, 2, 3, 4]


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seed", range(3))
def test_every_roll_of_a_random_game_is_in_a_well_formed_book(rules, seed):
    game, entries = random_game(seed, rules=rules, steps=400, nasty_text=True)
    rolls = [e.roll for entry in entries for e in entry.events if isinstance(e, Rolled)]
    assert [beat.roll for session in retell(entries) for beat in session.beats] == rolls
    [(_, page)] = files(game, entries, "html")
    main = ElementTree.fromstring(page[page.index(b"<main>") : page.index(b"</body>")])
    assert len(main.findall(".//details/ul[@class='dice']")) == len(rolls)
    assert len(main.findall(".//b[@class='d1']")) == stats(game, entries).faces[0]


@pytest.mark.parametrize("seed", range(5))
def test_a_journal_with_gaps_and_out_of_order_is_still_told(seed):
    game, entries = random_game(seed, steps=400)
    rng = random.Random(seed)
    jumble = rng.choices(entries + winter().entries, k=300)
    stats(game, jumble)
    for kind in ("markdown", "html"):
        for session in (None, 2):
            assert files(game, jumble, kind, session)
