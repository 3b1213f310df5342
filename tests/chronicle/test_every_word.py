"""No word of any prose is missing from a book, and no hidden one shows in an excerpt."""

import random
import re
from xml.etree import ElementTree

import pytest
from markupsafe import Markup

from bot.chronicle.commonmark import as_commonmark
from bot.chronicle.prose import as_html
from bot.ui.markdown import excerpt
from rules.model import limits
from rules.model.events import CharacterChanged, Noted, epilogue_key, events_in, write_up_key
from rules.model.text import Narration
from tests.chronicle.any_prose import WORD, many, posted, rendered, seen
from tests.chronicle.tables import ANA, Table
from tests.chronicle.test_book import whole
from tests.chronicle.test_epub import files_in, volumes


def written_up(table, every):
    """Each as the write-up of another author."""
    entry = table.entries[-1]
    for author, prose in enumerate(every, start=1):
        noted = Noted(key=write_up_key(1, author), note=Narration.write(prose, author))
        table.entries.append(entry.but(step=entry.step + author, events=(noted,)))
    return table


def remembered(table, every):
    """Each as the epilogue of another character."""
    table.enter(ANA, "Vega")
    entry = table.entries[-1]
    [entered] = events_in([entry], CharacterChanged)
    for number, prose in enumerate(every, start=100):
        another = entered.but(character=entered.character.but(id=number))
        noted = Noted(key=epilogue_key(number), note=Narration.write(prose, ANA))
        table.entries.append(entry.but(step=number, events=(another, noted)))
    return table


@pytest.mark.parametrize(("write", "count"), [(posted, 600), (written_up, 150), (remembered, 150)])
def test_every_word_is_in_each_format_of_the_book(write, count):
    every = many(count, seed=20)
    table, words = write(Table(seated=False), every), WORD.findall(" ".join(every))
    [(_, volume)] = volumes(table)
    documents = [text for name, text in files_in(volume).items() if name.endswith(".xhtml")]
    in_epub = " ".join("".join(ElementTree.fromstring(text).itertext()) for text in documents)
    assert len(words) > 5 * count
    assert WORD.findall(seen(whole(table, "html"))) == words
    assert WORD.findall(seen(rendered(whole(table, "markdown")))) == words
    assert sorted(WORD.findall(in_epub)) == sorted(words)


def test_markdown_shows_the_same_characters_as_the_web_page():
    """So no mark is left standing where a CommonMark reader would not take it for one."""
    for prose in many(600, seed=22):
        text = Narration.write(prose, ANA)
        page = as_html(text, Markup("Spoiler{}").format)
        shown = (re.sub(r"\s", "", seen(each)) for each in (page, rendered(as_commonmark(text))))
        assert next(shown).replace("%25", "%") == next(shown).replace("%25", "%"), prose


def test_no_excerpt_shows_a_hidden_word():
    chance = random.Random(23)
    for prose in many(600, seed=23):
        hidden = set(WORD.findall(prose)) - set(WORD.findall(as_html(prose, lambda _: Markup())))
        for length in (chance.randint(1, len(prose)), limits.NARRATION):
            shown = re.sub(r"\|\|.+?\|\|", "", excerpt(prose, length))
            assert not hidden & set(WORD.findall(shown)), prose
        if "|" not in prose:
            whole_of_it = excerpt(f"||{prose}||", chance.randint(1, 2 * len(prose)))
            assert re.fullmatch(r"(\|\|[^|]+\|\|)?", whole_of_it), prose
