"""What people type into a post or a telling reads as Discord drew it, in recaps and books."""

import re

import pytest
from markupsafe import Markup

from bot.chronicle.prose import as_html
from tests.chronicle.any_prose import rendered, seen
from tests.chronicle.test_epub import files_in

STAMP, DATE = "<t:1798761600:F>", "Friday, 1 January 2027, 00:00 UTC"


async def books_of(person):
    """Each format as HTML."""
    epub = "".join(files_in(await person.book("epub")).values())
    return [await person.book("html"), epub, rendered(await person.book("markdown"))]


async def recap_of(person):
    """As HTML, without its quotes."""
    card = (await person.run("session recap")).card
    return str(as_html(card.raw, Markup)).replace("\u200b", "")


async def keep(person, text):
    await person.use_post("Add to chronicle", await person.say(text))


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        (f"We meet on {STAMP}.", [f"We meet on {DATE}."]),
        ("## The Thaw\nIt drips.\n-# aside", [">The Thaw<", r"drips\.(<br ?/>)?\s?aside"]),
        ("**「别回头。」**然后", ["<strong>「别回头。」</strong>然后"]),
        ("**Vega: **I will", ["<strong>Vega:( </strong>|</strong> )I will"]),
        ("*She waits.\n\nHe goes.*", [r"<em>She waits\.", r"He goes\.</em>"]),
        (r"Well ¯\_(ツ)_/¯", [re.escape(r"Well ¯\_(ツ)_/¯")]),
    ],
    ids=["timestamp", "heading", "CJK bold", "space in bold", "two paragraphs", "shrug"],
)
async def test_a_post_reads_as_discord_drew_it(table, typed, wanted):
    ann, _, _ = table
    await keep(ann, typed)
    for page in (await recap_of(ann), *await books_of(ann)):
        for pattern in wanted:
            assert re.search(pattern, page.replace("\u200b", ""))
        assert not re.search(
            r"\*(「|Vega: |She)|(。」|goes\.)\*|# (The Thaw|aside)|<t:", seen(page)
        )


async def test_a_timestamp_is_a_date_in_a_want_and_in_a_telling(table):
    ann, _, _ = table
    result = await ann.roll(1, gamble=1, want=f"Be home by {STAMP}")
    assert f"Be home by {DATE}" in result.text
    told = await ann.run("narrate", text=f"She is back on {STAMP}.")
    assert f"back on {STAMP}." in told.card.raw  # Discord draws it, in the reader's own time.
    for page in map(seen, (await recap_of(ann), *await books_of(ann))):
        assert f"Be home by {DATE}" in page
        assert f"back on {DATE}." in page
        assert "<t:" not in page


async def test_texts_that_grow_when_their_timestamps_are_written_out_still_fit(evening):
    ann, stamps = evening.person("Ann"), "<t:0:F>" * 11
    await ann.run("start", name=stamps)
    await ann.create(stamps, traits=f"“{stamps}” +1\nTwo\nThree")
    await ann.run("nemesis add", name=stamps, about=stamps * 2)
    await ann.run("nemesis call", name=stamps)
    trait = next(c["value"] for c in await ann.complete("declare", "trait") if "“" in c["name"])
    await ann.roll(1, gamble=1, want=stamps * 2, avoid=stamps * 2, trait=trait)
    form = (await ann.run("narrate")).form
    assert "<t:" not in str(form)
    assert "1 January 1970" in (await ann.run("table")).text


@pytest.mark.parametrize("depth", [10, 25, 200])
async def test_a_deep_list_loses_no_word(table, depth):
    ann, _, _ = table
    words = [f"w{level}w" for level in range(depth)]
    if depth < 200:
        nested = "\n".join(f"{'  ' * level}- {word}" for level, word in enumerate(words))
    else:  # Only on one line does it fit in a telling.
        nested = "- " * depth + " ".join(words)
    await ann.roll(1, gamble=1)
    await ann.run("narrate", text=f"{nested}\n\nAnd then the thaw.")
    for page in map(seen, await books_of(ann)):
        assert re.findall(r"w\d+w", page.partition("And then")[0]) == words
        assert "And then the thaw." in page
