import re

import pytest
from markdown_it import MarkdownIt

from bot.chronicle.book import publish
from rules.actions.scenes import OpenScene
from rules.model.text import Name
from tests.chronicle.campaigns import HOSTILE, hostile, winter
from tests.chronicle.tables import ANA, Table

PLAIN = "Placeholder"
ISOLATES = str.maketrans("", "", "\u2068\u2069")


def written(table):
    [(_, book)] = publish(
        table.game, table.entries, format="markdown", session=None, size_limit=10**7
    )
    return book.decode()


def rendered(table):
    """Each piece of the rendered book, as its kind and its text."""
    blocks = MarkdownIt("gfm-like", {"html": True}).parse(written(table))
    tokens = [token for block in blocks for token in block.children or [block]]
    return [(token.type, token.content.translate(ISOLATES)) for token in tokens]


def assert_reads_like(table, plain, text):
    assert rendered(table) == [(kind, said.replace(PLAIN, text)) for kind, said in rendered(plain)]


@pytest.mark.parametrize("text", HOSTILE)
def test_hostile_text_renders_as_typed_and_changes_nothing_around_it(text):
    assert_reads_like(hostile(text), hostile(PLAIN), text)


@pytest.mark.parametrize("text", ["    code", "\u3000wide ", " "])
def test_spaces_that_only_an_import_can_bring_are_kept(text):
    def noted(words):
        table = Table()
        table.do(ANA, OpenScene(title="x"))
        entry = table.entries.pop()
        event = entry.events[0].but(title=Name(text=words, by=ANA))
        table.entries.append(entry.but(events=(event,)))
        return table

    assert_reads_like(noted(text), noted(PLAIN), text)


def test_right_to_left_text_is_isolated_wherever_it_stands():
    book = re.sub(r"\]\(#[^)]*\)", "", written(hostile("שלום")))  # A link's target is not shown.
    assert book.count("\u2068שלום\u2069") == book.count("שלום") > 10


def test_ordinary_prose_needs_no_escapes_and_each_1_has_a_star():
    book = written(winter())
    assert "\\" not in book
    assert "Trait: 4 **★1** · Lent by Bo: 3 · Lent by Cy: 6 · Gamble: 5 2 5" in book
