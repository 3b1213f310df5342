"""Discord's limits hold in every language. An evening checks each payload that the bot sends."""

import pytest

from bot.cards.help.topics import TOPICS
from bot.locales import CODES, language
from bot.lore.knights import knights
from rules.model import limits
from rules.model.phrases import speaking
from tests.evening import verb
from tests.languages.tongues import Translated
from tests.limits import tree_size
from tests.play.test_random_play import play_at_random


@pytest.fixture(params=CODES[1:])
def tongue(request):
    return Translated(request.param)


def test_the_tree_with_its_longest_translations(evening):
    (tree,) = [r.json for r in evening.env.backend.http_requests if r.method == "PUT"]
    root = next(command for command in tree if command["name"] == "poolaris")
    assert set(root["description_localizations"]) == set(CODES[1:])
    assert tree_size(root) <= 8000


@pytest.mark.slow
async def test_anything_that_people_press_with_the_longest_names(evening):
    assert await play_at_random(evening, 6, "poolaris", title="W" * (limits.NAME - 4)) > 30


@pytest.mark.parametrize("rules", ["poolaris", "pool", "anti-pool", "questing-beast"])
async def test_every_page_of_help(evening, rules):
    ann = evening.person("Ann")
    await ann.run("start", rules=rules)
    for topic in TOPICS:
        assert await ann.every_page((await ann.run("help", topic=topic)).card)


async def test_every_knight_can_be_played(evening):
    ann = evening.person("Ann")
    await ann.run("start")
    with speaking(language(evening.tongue.code)):
        translated = knights()
    for knight, english in zip(translated, knights(), strict=True):
        await ann.press(verb("ready"), (await ann.run("character pick", name=knight.name)).card)
        character = (await evening.table()).game.characters[-1]
        assert (character.story.text, character.draft) == (knight.story, False)
        assert knight.story != english.story
        assert [trait.name.text for trait in character.traits] == [t for t, _ in knight.traits]
        await ann.run("character retire")
        await ann.press(verb("retire"))
