"""Every pass over a player's text costs work in proportion to its length.

Function calls are counted exactly. Backtracking inside `re` makes no calls, so it is measured in
the thread's CPU time, at sizes so far apart that noise cannot pass for growth.
"""

import cProfile
import random
import time
from contextlib import suppress
from functools import cache, partial
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from markupsafe import Markup

from bot.cards.character.trait_lines import read_name_and_bonus, read_trait_lines
from bot.cards.result.narration import NarrationCard
from bot.cards.story.recap import recap_card
from bot.chronicle.book import publish
from bot.chronicle.commonmark import as_commonmark, escaped
from bot.chronicle.loose_ends import OpenEnds
from bot.chronicle.prose import as_html
from bot.interactions.mentions import Mentions
from bot.ui.card import Card
from bot.ui.markdown import excerpt
from bot.ui.markup import escape, left_open
from bot.ui.paging import height_of, pages
from bot.ui.prose import as_prose, emoji_by_name, ending_quotes, quoted
from bot.ui.typed_input import read_number, read_seconds
from rules.actions.characters import OWN_TRAIT, is_https, words_used
from rules.actions.narration import Narrate
from rules.model import limits
from rules.model.names import match, suggest
from rules.model.refusals import BadText, NotFound
from rules.model.state import Trait
from rules.model.text import Name, Narration, Story
from rules.store import Table as Seated
from tests.chronicle.tables import ANA, Table

BLOCKS = ("\n", "\n", "\n\n", " ", "  ", "\xa0", "> ", ">>> ", "- ", "-", "1. ", "# ", "-# ", "x")
MARKS = (*"*_~`|\\[]()<>:@&\"' x1\n", "**", "~~", "||", "```", "](", "https://a.org/", "🎲", "א")
MENTIONS = ("<:a:123456789012345678>", "<:", "<@", "</", "_die_1:", "1", "a", ">", " ")
TYPED = (*" \n+-,;:=()1.a", "+1", "1.5", "m", "h", " and ", "\u200b", "\u0301", "\u0323", "dice")


class Shape(NamedTuple):
    head: str
    fragment: str
    tail: str

    def text(self, length):
        room = length - len(self.head) - len(self.tail)
        return self.head + self.fragment * (room // len(self.fragment)) + self.tail


HARD_PROSE = (
    Shape("x", "\n", "z"),
    Shape("x", " ", "z"),
    Shape("", "> -\n x\n", "z"),
    Shape(">>> ", "\n\xa0\n>>> ", "z"),
    Shape("", "[", "z"),
    Shape("", "[](", "z"),
    Shape("", "*", "z"),
    Shape("*a", " ", "*z"),
    Shape("", "*a ", "z"),
    Shape("", "_a_a", "z"),
    Shape("", "`", "z"),
    Shape("", "- ", "z"),
    Shape("", "[a](https://a", "z"),
    Shape("https://", "a.", "1"),
    Shape("https://", ".", " z"),
)
HARD_INPUT = (
    Shape("x", " ", "z"),
    Shape("x", "\u200b", "z"),
    Shape("x", "\u0301\u0323", "z"),
    Shape("https://", "a.", "!"),
)


def shapes(count, *alphabets):
    chance = random.Random(19)
    for _ in range(count):
        alphabet = chance.choice(alphabets)
        lengths = chance.randint(0, 2), chance.randint(1, 4), chance.randint(0, 2)
        head, fragment, tail = ("".join(chance.choices(alphabet, k=k)) for k in lengths)
        yield Shape(head, fragment, tail + "z")


def prose_shapes(count):
    return (*HARD_PROSE, *shapes(count, BLOCKS, MARKS, BLOCKS + MARKS, MENTIONS))


def cpu_time(work, *arguments):
    began = time.thread_time()
    with suppress(BadText, NotFound):
        work(*arguments)
    return time.thread_time() - began


def is_linear(work, shape, length):
    """Sixteen times the text takes 16 times as long if linear, and 256 times if quadratic.

    Noise only adds time, so one good try is enough. No two tries share a text, for the caches.
    """
    texts = ((shape.text(length // 16) + "z" * n, shape.text(length) + "z" * n) for n in range(5))
    return any(cpu_time(work, long) < 64 * cpu_time(work, short) + 1e-3 for short, long in texts)


def calls(work):
    with cProfile.Profile() as profile:
        work()
    return sum(function.callcount for function in profile.getstats())


def told(prose):
    table = Table(seated=False)
    table.enter(ANA, "Vega")
    table.roll(ANA, (1,), gamble=1)
    table.do(ANA, Narrate(text=prose))
    return table


def card(table):
    return pages(NarrationCard(table.game.results[-1].id).draw(Seated(1, table.game, {})))


def recap(table):
    return pages(
        recap_card(1, 1, None, OpenEnds([], 0), "", Seated(1, table.game, {}), table.entries)
    )


def book(form, table):
    return publish(table.game, table.entries, format=form, session=None, size_limit=10**7)


PATHS = {"card": card, "excerpt": recap} | {
    form: partial(book, form) for form in ("markdown", "html", "epub")
}


@pytest.mark.parametrize("path", PATHS)
def test_four_times_the_prose_makes_four_times_the_calls(path):
    def cost(prose):
        return calls(partial(PATHS[path], told(prose)))

    PATHS[path](told("*Templates* and patterns are compiled once."))
    fixed = cost("z")
    for shape in prose_shapes(8):
        short, long = (cost(shape.text(length)) - fixed for length in (150, 600))
        assert long < 6 * short + 1000, shape


def on_a_card(text):
    shown = quoted(as_prose(text), is_small=True)
    return pages(Card("Title", (*ending_quotes(shown), escape(text)))), left_open(text)


def in_markdown(text):
    return as_commonmark(Narration.model_construct(text=text, by=ANA)), escaped(text)


def with_mentions_named(text):
    user = SimpleNamespace(id=1, display_name="Ana")
    interaction = SimpleNamespace(data={}, user=user, guild=None, channel_id=1, channel=None)
    return Mentions(interaction, None).named("text", text, None)


@pytest.mark.parametrize(
    ("work", "count"),
    [
        pytest.param(on_a_card, 100, id="card"),
        pytest.param(height_of, 50, id="height"),
        pytest.param(partial(excerpt, length=limits.NARRATION), 20, id="excerpt"),
        pytest.param(in_markdown, 20, id="markdown"),
        pytest.param(partial(as_html, hide=Markup), 20, id="html and epub"),
        pytest.param(emoji_by_name, 200, id="emoji"),
        pytest.param(with_mentions_named, 200, id="mentions"),
    ],
)
def test_prose_is_set_in_linear_time(work, count):
    assert [s for s in prose_shapes(count) if not is_linear(work, s, limits.NARRATION)] == []


def traits_named(*names):
    return [Trait(id=n, name=Name(text=name, by=ANA)) for n, name in enumerate(names, start=1)]


@cache
def vega():
    return told("z").game.characters[0]


def count_words(text):
    return words_used(vega().model_copy(update={"story": Story.model_construct(text=text)}))


READERS = {
    "trait lines": read_trait_lines,
    "name and bonus": partial(read_name_and_bonus, bonus=None),
    "wait": read_seconds,
    "number": read_number,
    "name": partial(match, traits_named("Sword", "Horse"), missing=OWN_TRAIT),
    "half a name": partial(suggest, traits_named("Sword", "Horse")),
    "prose": partial(Narration.maybe, by=ANA),
    "address": is_https,
    "words": count_words,
}


@pytest.mark.parametrize("reader", READERS)
def test_typed_input_is_read_in_linear_time(reader):
    tried = (*HARD_INPUT, *shapes(40, TYPED))
    assert [s for s in tried if not is_linear(READERS[reader], s, 6000)] == []


def test_a_wait_that_reads_two_ways_is_not_tried_in_every_way():
    assert is_linear(read_seconds, Shape("", "1.5m", "!"), 80)


def test_a_long_gap_is_measured_in_linear_time():
    assert is_linear(height_of, Shape("", "\xa0", "z"), 16 * limits.NARRATION)


def test_a_trait_line_of_dashes_costs_about_as_much_as_one_of_letters():
    dashes, letters = (f"x{filler * 390}z\n" * 10 for filler in "-y")
    read = partial(cpu_time, read_trait_lines)
    assert any(read(dashes) < 3 * read(letters) for _ in range(5))


def test_a_miss_among_repetitive_names_costs_about_as_much_as_any_miss():
    foes = traits_named(*(f"{'a' * 38}{number:02}{'a' * 40}" for number in range(limits.NEMESES)))
    suggest(foes, "")
    plain, repetitive = (calls(partial(suggest, foes, unit * 30)) for unit in ("xxy", "aab"))
    assert repetitive < 20 * plain


async def test_eight_tellings_of_line_breaks_cost_about_as_much_as_any_others(table):
    ann, _, _ = table

    async def cpu_time_of_each(tellings, text):
        await ann.set_pool(12)
        began = time.thread_time()
        for _ in range(tellings):
            await ann.roll(1, gamble=1)
            assert (await ann.run("narrate", text=text)).public
        assert (await ann.run("game adjust", reason="a miscount", to=7)).public
        return (time.thread_time() - began) / tellings

    plain = await cpu_time_of_each(2, "It holds. " * 400)
    assert await cpu_time_of_each(8, "x" + "\n" * 3998 + "z") < 6 * plain
