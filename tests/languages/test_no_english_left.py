"""Whole campaigns in a pseudo-language, in which every Latin word is a missed translation."""

import io
import re
import zipfile

import pytest

from bot.cards.help.topics import TOPICS
from tests import sample_campaign
from tests.evening import Evening
from tests.languages import pseudo
from tests.play.test_random_play import play_at_random


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locales")
    pseudo.compile_into(folder)
    return folder


@pytest.fixture
async def evening(tmp_path, catalog):
    with pseudo.in_place_of_german(catalog) as tongue:
        async with Evening(tmp_path / "poolaris.db", tongue) as evening:
            yield evening


def english_sent(evening):
    sent = [r.json for r in evening.env.backend.http_requests if not r.path.endswith("/commands")]
    return {text for text in pseudo.texts_in(sent) if pseudo.english_in(text)}


def words_of(page):
    aloud = re.findall(r'(?:aria-label|alt|title)="([^"]*)"', page)
    return " ".join([re.sub(r"(?s)<(style|dc:\w+|meta)\b[^>/]*>.*?</\1>", "", page), *aloud])


async def test_a_campaign_and_its_books(evening):
    await sample_campaign.play(evening)
    ann = evening.people["Ann"]
    for command in ("game stats", "game list", "game settings", "nemesis list"):
        await ann.run(command)
    for command in ("odds", "privacy", "inspire", "session start", "game export"):
        await ann.run(command)
    books = await sample_campaign.finish(evening)
    assert english_sent(evening) == set()

    with zipfile.ZipFile(io.BytesIO(books["epub"])) as epub:
        pages = [epub.read(name).decode() for name in epub.namelist() if name.endswith(".xhtml")]
    assert pseudo.disguised("Thin ice") in books["html"]
    for page in (books["html"], re.sub(r"\]\(#.*?\)", "]", books["markdown"]), *pages):
        assert pseudo.english_in(words_of(page)) == set()


@pytest.mark.parametrize("rules", ["poolaris", "pool", "anti-pool", "questing-beast"])
async def test_every_page_of_help(evening, rules):
    ann = evening.person("Ann")
    await ann.run("help")
    await ann.run("start", rules=rules)
    for topic in TOPICS:
        await ann.every_page((await ann.run("help", topic=topic)).card)
    assert english_sent(evening) == set()


@pytest.mark.parametrize(("seed", "rules"), [(4, "poolaris"), (5, "pool")])
@pytest.mark.slow
async def test_anything_that_people_press(evening, seed, rules):
    await play_at_random(evening, seed, rules)
    assert english_sent(evening) == set()


async def test_the_check_sees_english(evening):
    ann = evening.person("Ann")
    await ann.run("start", language="en")
    assert "Join" in english_sent(evening)


def test_every_description_of_a_command(evening):
    def descriptions(entry):
        yield entry["description_localizations"]["de"]
        for option in entry.get("options", ()):
            yield from descriptions(option)

    (tree,) = [r.json for r in evening.env.backend.http_requests if r.method == "PUT"]
    found = list(descriptions(next(command for command in tree if command["name"] == "poolaris")))
    assert len(found) > 100
    assert [text for text in found if pseudo.english_in(text)] == []
