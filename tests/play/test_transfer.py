"""Taking a game to another channel."""

import gzip
import json
from pathlib import Path

import pytest

from bot.transfer.export import VERSION

SAMPLES = Path(__file__).parents[1] / "samples"
SAMPLE = (SAMPLES / "export-1.json").read_bytes()


async def exported(player):
    answer = await player.run("game export")
    assert answer.card.private
    (content,) = answer.card.files.values()
    return content


def without_later_fields(exported):
    """The fields that came after the samples were made, where they hold their defaults."""
    later = [("hearing", None), ("lessons_left", 0), ("pings", "auto")]
    later += [("defeat", None), ("ancestors", [])]

    def without(pairs):
        return dict(pair for pair in pairs if pair not in later)

    return json.loads(json.dumps(exported), object_pairs_hook=without)


@pytest.fixture
def di(evening):
    return evening.person("Di", channel=evening.server.create_text_channel("elsewhere"))


async def test_export_then_import_gives_the_same_game(evening, table, di):
    ann, bo, _ = table
    await ann.roll(1, gamble=1, want="hold the *bridge*")
    await ann.run("narrate", text="It holds.\nBarely.")
    await bo.run("declare", want="left open", gamble=2)
    await ann.run("nemesis add", name="Hrim", bonus=3)
    await ann.run("nemesis call", name="hrim")
    file = await exported(bo)
    for discord_id in (ann.id, bo.id, evening.channel.id, evening.server.id):
        assert str(discord_id).encode() not in file

    welcome = (await di.run("game import", file=("game.json", file))).public[-1]

    assert "**Imported**" in welcome.text
    assert "Di (host)" in welcome.text
    assert "nothing to undo" in (await di.run("undo")).refusal
    assert "⏳" not in (await di.run("table")).text
    recap = (await di.run("session recap")).text
    assert "> It holds. Barely.\n-# ⭐ Victory · Vega · hold the *bridge* · told by Ann" in recap
    joined = await ann.at(di.channel).run("join")
    assert "Claim your character or seat" in joined.messages[-1].menus
    assert "Claim yours" in (await ann.at(di.channel).run("help")).refusal
    await ann.at(di.channel).claim("Vega")
    assert (await ann.at(di.channel).run("sheet")).text == (await ann.run("sheet")).text
    assert "Are you Bo" in (await di.choose("Claim", "Altair", welcome)).refusal
    await di.press("Claim")
    assert "**Ann** won 1 of 1" in (await di.run("game stats")).text
    assert "Failure" in (await di.roll(gamble=4)).text


@pytest.mark.parametrize("version", range(1, VERSION + 1))
async def test_the_sample_of_each_version_imports_whole(di, version):
    file = (SAMPLES / f"export-{version}.json").read_bytes()
    assert json.loads(file)["version"] == version
    await di.run("game import", file=("game.json", file))
    recap = (await di.run("session recap", session=1)).text
    assert "The bridge holds." in recap
    assert ("I will remember the ice." in recap) == (version >= 3)
    again, sample = json.loads(await exported(di)), json.loads(file)
    for entry in again["history"] if version == 1 else ():
        for event in entry["events"]:
            event.pop("cause", None)
    assert without_later_fields(again["history"][:-1]) == without_later_fields(sample["history"])
    *unclaimed, importer = without_later_fields(again["game"]["unclaimed"])
    assert unclaimed == without_later_fields(sample["game"]["unclaimed"])
    assert (importer["name"]["text"], importer["character"]) == ("Di", None)
    assert without_later_fields(again["game"]["nemeses"]) == without_later_fields(
        sample["game"]["nemeses"]
    )


async def test_a_gzipped_export_is_read(di):
    answer = await di.run("game import", file=("game.json.gz", gzip.compress(SAMPLE)))
    assert "The Last Winter" in answer.public[-1].text


async def test_deaths_door_travels_with_the_game(table, di):
    ann, _, _ = table
    await ann.go_to_the_door(await ann.roll())
    await di.run("game import", file=("game.json", await exported(ann)))
    assert "Vega is at death’s door" in (await di.claim("Vega")).text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SAMPLE[:2000], "premature EOF"),
        (b'{"name": "another program"}', "not a Poolaris export"),
        (b'{"game":' + b"[" * 5000, "nested too deeply"),
        (gzip.compress(SAMPLE)[:-20], "Compressed file ended"),
        (b" " * (10 * 2**20 + 1), "limit is 10 MB"),
    ],
    ids=["truncated", "foreign", "nested", "truncated gzip", "oversized"],
)
async def test_a_bad_file_is_refused_and_leaves_nothing(evening, di, content, cause):
    assert cause in (await di.run("game import", file=("game.json", content))).refusal
    for stored in ("games", "journal", "accounts", "erasures"):
        assert evening.query(f"SELECT count(*) FROM {stored}") == [(0,)]


async def test_an_import_needs_an_empty_channel_and_an_export_a_seat(evening, table):
    onlooker = evening.person("Ed")
    assert "already has a game" in (await onlooker.run("game import", file=("g", SAMPLE))).refusal
    assert "watching" in (await onlooker.run("game export")).refusal


async def test_a_game_whose_session_end_was_undone_still_imports(table, di):
    ann, _, _ = table
    await ann.roll()
    await ann.run("session end")
    await ann.press("End session")
    await ann.set_pool(1)
    await ann.run("undo")
    await ann.press("Undo", (await ann.run("undo")).card)
    await di.run("game import", file=("game.json", await exported(ann)))
    assert "session 1" in (await di.run("table")).text


async def test_the_sample_with_a_story_imports_with_its_language_and_its_tellings(evening):
    ann = evening.person("Ann")
    await ann.run("game import", file=("game.json", (SAMPLES / "export-2-story.json").read_bytes()))
    assert (await evening.table()).game.settings.language == "de"
    book = await ann.book()
    for kept in ("Thin ice", "The toll house", "Ossery coin", "I am expected", "Silt", "Sitzung"):
        assert kept in book
