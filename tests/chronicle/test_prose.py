"""Prose keeps its formatting, and can do nothing else."""

import io
import re
import zipfile
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from markupsafe import Markup

from bot.cards.character.card import CharacterCard
from bot.cards.result.narration import NarrationCard
from bot.cards.story.recap import recap_card
from bot.chronicle.book import publish
from bot.chronicle.commonmark import as_commonmark
from bot.chronicle.loose_ends import OpenEnds
from bot.chronicle.prose import as_html
from bot.discord_api.components import message_fields
from bot.ui.markdown import excerpt
from bot.ui.markup import SPANS
from bot.ui.paging import pages
from bot.ui.prose import as_prose
from rules.actions.endings import WriteUp
from rules.actions.narration import Narrate
from rules.model import limits
from rules.model.text import Narration
from rules.store import Table as Seated
from tests.chronicle.campaigns import HOSTILE, hostile
from tests.chronicle.tables import ANA, Table
from tests.limits import check_request, walk

MARKS = (
    *("*", "**", "_", "__", "~~", "||", "`", "```", "```js\n", "\\", "\n", "\n\n", " ", "    "),
    *("> ", ">>> ", "- ", "1. ", "# ", "-# ", "[", "](", ")", "<", ">", "![", "&", "\uffff"),
    *("https://example.org/a", "javascript:alert(1)", "data:text/html,x", "@everyone", "<@1>"),
    *("<@&1>", "<t:1:R>", "<:trait_die_1:123456789012345678>", "<style>", "word", "雪" * 400),
)
PROSE = st.lists(st.sampled_from([*MARKS, *HOSTILE]), max_size=25).map(
    lambda parts: ("x" * (len(parts) % 2) + "".join(parts))[: limits.NARRATION - 2] + " z"
)
PROSE_TAGS = {
    "p",
    "em",
    "strong",
    "u",
    "s",
    "code",
    "pre",
    "blockquote",
    "ul",
    "ol",
    "li",
    "br",
    "a",
    "span",
}


def html(prose):
    return as_html(prose, Markup("<span>{}</span>").format).replace(Markup(' dir="auto"'), "")


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        (
            "*a* **b** __c__ ~~d~~ `<e>`",
            "<p><em>a</em> <strong>b</strong> <u>c</u> <s>d</s> <code>&lt;e&gt;</code></p>",
        ),
        ("a\nb\n\nc", "<p>a<br/>b</p><p>c</p>"),
        ("> a\nb", "<blockquote><p>a</p></blockquote><p>b</p>"),
        ("> a\n b", "<blockquote><p>a</p></blockquote><p>b</p>"),
        (">>> a\nb", "<blockquote><p>a<br/>b</p></blockquote>"),
        (">_<", "<p>&gt;_&lt;</p>"),
        ("- a\n  - b\nc", "<ul><li>a<ul><li>b</li></ul></li></ul><p>c</p>"),
        ("```py\nx = *1*```", "<pre><code>x = *1*\n</code></pre>"),
        ("a ||*b*|| c", "<p>a <span><em>b</em></span> c</p>"),
        ("||a\n\n- b|| c", "<p><span>a</span></p><ul><li><span>b</span> c</li></ul>"),
        ("||a|| b, *c*", "<p><span>a</span> b, <em>c</em></p>"),
        ("```\n||a||", "<p>```<br/><span>a</span></p>"),
        ("~~~\n||a||", "<p>~~~<br/><span>a</span></p>"),
        ("||a\nb||", "<p><span>a</span><br/><span>b</span></p>"),
        ("a\n\n* * *\n\nb", "<p>a</p><p>* * *</p><p>b</p>"),
        (
            "https://b.org/a_(c)",
            '<p><a href="https://b.org/a_(c)" rel="noreferrer">https://b.org/a_(c)</a></p>',
        ),
        (
            "(at https://b.org)",
            '<p>(at <a href="https://b.org" rel="noreferrer">https://b.org</a>)</p>',
        ),
        ("`||` a || b", "<p><code>||</code> a || b</p>"),
        ("||a `|| b`", "<p><span>a `</span> b`</p>"),
        ("*a ||b* c||", "<p>*a <span>b* c</span></p>"),
        ("||a\n1999. b||", "<p><span>a</span><br/><span>1999. b</span></p>"),
        ("||```\na\n```||", "<p><span><code>a</code></span></p>"),
        ("# a\n-# b\n#c # d", "<p><strong>a</strong><br/>b<br/>#c # d</p>"),
        (
            "> ## a\n||-# b||",
            "<blockquote><p><strong>a</strong></p></blockquote><p><span>b</span></p>",
        ),
        ("***a** b*", "<p><strong><em>a</em></strong><em> b</em></p>"),
        ("2 * 3 * 4, snake_case_name", "<p>2 * 3 * 4, snake_case_name</p>"),
        ("~~a ~~ __ b__ ** c **", "<p><s>a </s> <u> b</u> <strong> c </strong></p>"),
        ("C:\\new \\*a\\* a\\\nb", "<p>C:\\new *a* a\\<br/>b</p>"),
        ("```Help\nme```", "<pre><code>Help\nme\n</code></pre>"),
        (
            "> a ```\n> b\n> ``` c",
            "<blockquote><p>a </p><pre><code>b\n</code></pre><p> c</p></blockquote>",
        ),
        ("1. a\n1. b\n7. c", '<ol><li>a</li><li>b</li></ol><ol start="7"><li>c</li></ol>'),
        ("`<t:0>` <t:9999999999999>", "<p><code>&lt;t:0&gt;</code> &lt;t:9999999999999&gt;</p>"),
        ("<t:-86400:D> at <t:60:t>", "<p>31 December 1969 at 00:01 UTC</p>"),
        ("<:_a_:123456789012345678>", "<p>:_a_:</p>"),
        ("[a](javascript:b) <i>", "<p>[a](javascript:b) &lt;i&gt;</p>"),
        (
            "[a](https://b.org)",
            '<p>a (<a href="https://b.org" rel="noreferrer">https://b.org</a>)</p>',
        ),
        (
            "See https://b.org/a_b_.",
            '<p>See <a href="https://b.org/a_b" rel="noreferrer">https://b.org/a_b</a>_.</p>',
        ),
    ],
)
def test_discords_marks_mean_the_same_in_the_book(typed, wanted):
    assert html(typed) == wanted


@pytest.mark.parametrize(
    "typed", ["*a* **b** ~~c~~ `d`", "> a\n\n- b\n  - c\n\n2. d", "```\n# a\n```"]
)
def test_they_are_kept_on_a_card_and_in_markdown(typed):
    assert as_prose(typed) == typed
    written = as_commonmark(Narration(text=typed, by=ANA)).replace("\u200b", "")
    tags = [
        re.findall(r"<(?!/?p>)[^>]+>", MarkdownIt("gfm-like").render(t)) for t in (written, typed)
    ]
    assert tags[0] == tags[1]


def test_a_heading_on_a_card_is_its_words_alone():
    assert as_prose("a\n\n# b\n> -# c\n# # d `\n# e`") == "a\n\nb\n> c\n\\# d `\n# e`"


def test_an_excerpt_closes_what_it_cuts():
    cut = excerpt("She **is ||the queen of all||** things", 18)
    assert cut == "She **is** ||**the queen…**||"


@settings(max_examples=300)
@given(st.lists(st.sampled_from([mark for mark in MARKS if "http" not in mark]), max_size=12))
def test_each_word_is_in_the_book_once_and_in_order(marks):
    prose = "".join(f"{mark} §{number}; " for number, mark in enumerate(marks))
    page = html(prose)
    assert re.findall(r"§(\d+)", page) == re.findall(r"§(\d+)", prose)
    assert not re.search("[\x02\x03]", page)


def outside_code(text):
    return re.sub(SPANS, "x", text)


@settings(max_examples=150)
@given(PROSE)
def test_no_prose_pings_passes_for_the_bots_words_or_breaks_its_card(prose):
    table = Table(seated=False)
    table.enter(ANA, "Vega", prose[-limits.STORY :])
    result = table.roll(ANA, (1,), gamble=1)
    table.do(ANA, Narrate(text=prose))
    table.do(ANA, WriteUp(session=1, summary=prose))
    seated = Seated(1, table.game, {})
    cards = (NarrationCard(result), CharacterCard(table.game.characters[0].id))

    for card in (
        *(live.draw(seated) for live in cards),
        recap_card(1, 1, None, OpenEnds([], 0), "", seated, table.entries),
    ):
        for page in pages(card):
            fields = message_fields(page, 1)
            components = fields["view"].to_components()
            mentions = fields["allowed_mentions"].to_dict()
            body = {"components": components, "flags": 1 << 15, "allowed_mentions": mentions}
            check_request("POST", "/channels/1/messages", body)
            assert mentions == {"parse": []}
            blocks = [part["content"] for part in walk(components) if "content" in part]
            assert blocks[0] == card.head

    shown = outside_code(as_prose(prose))
    assert not re.search(r"(?m)^[> ]*-?#+ |<[@#]|@everyone|_die_1:\d+>", shown)
    line = excerpt(prose, 60)
    assert "\n" not in line
    assert outside_code(line).count("||") % 2 == 0


def check_harmless(elements):
    for element in elements:
        assert element.tag.rpartition("}")[2] in PROSE_TAGS
        for name, value in element.attrib.items():
            assert name.rpartition("}")[2] in {
                "dir",
                "start",
                "class",
                "tabindex",
                "title",
                "href",
                "rel",
                "type",
                "id",
            }
            assert name != "href" or re.match(r"https?://|spoilers-\d+\.xhtml#", value, re.I)


def in_prose(root):
    holders = [element for element in root.iter() if element.get("class") == "prose"]
    return [inner for holder in holders for child in holder for inner in child.iter()]


def outline_of(root):
    prose = set(in_prose(root))
    return [element.tag for element in root.iter() if element not in prose]


def documents(table):
    def published(form):
        [(_, book)] = publish(
            table.game, table.entries, format=form, session=None, size_limit=10**7
        )
        return book

    page = published("html").decode().replace("\uffff", "")
    yield "html", ElementTree.fromstring(page[page.index("<main>") : page.index("</body>")])
    with zipfile.ZipFile(io.BytesIO(published("epub"))) as epub:
        for name in epub.namelist():
            if name.endswith(".xhtml"):
                yield name, ElementTree.fromstring(epub.read(name))
    blocks = MarkdownIt("gfm-like", {"html": True}).parse(published("markdown").decode())
    tokens = [token for block in blocks for token in block.children or [block]]
    raw = {token.content for token in tokens if token.type.startswith("html") or token.tag == "img"}
    assert raw <= {"<details>", "<summary>", "</summary>", "</details>"}
    links = [token.attrs["href"] for token in tokens if token.type == "link_open"]
    assert all(re.match("https?://|#", link, re.I) for link in links)


@pytest.fixture(scope="module")
def plain():
    return {name: outline_of(root) for name, root in documents(hostile("Name"))}


@settings(max_examples=60)
@given(PROSE)
def test_no_prose_becomes_script_style_or_a_request_in_a_book(plain, prose):
    for name, root in documents(hostile("Name", prose[-limits.STORY :])):
        if name.startswith("spoilers"):
            check_harmless(
                e
                for aside in root.findall(".//{*}aside")
                for p in aside
                for e in p.iter()
                if e.text != "↩"
            )
        else:
            check_harmless(in_prose(root))
            assert outline_of(root) == plain[name]


@settings(max_examples=150)
@given(PROSE.filter(lambda prose: not set(prose) & set("`\\|")))
def test_nothing_in_a_spoiler_lets_its_words_out(prose):
    shown = as_html(f"||SECRET {prose} SECRET||", lambda _hidden: Markup(""))
    assert "SECRET" not in shown


def test_an_excerpt_keeps_a_number_that_begins_a_line():
    assert (
        excerpt("1492. A year\n7) and a day", 80).replace("\\", "") == "1492. A year 7) and a day"
    )


def test_an_excerpt_that_begins_with_a_gap_does_not_become_a_list():
    assert excerpt("` `` - a`", 80) == "\\- a"
