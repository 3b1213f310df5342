"""What a release stored opens in every later one, and what its docs show keeps working."""

import hashlib
import re
import shutil
from pathlib import Path

import pytest

import rules
from bot.storage.schema import migrations
from tests.evening import Evening
from tests.limits import SPEC_PATH, check_schema, tree_size

SAMPLES = Path(__file__).parents[1] / "samples"
JOURNAL = "SELECT game, step, session, json_array_length(body, '$.events') FROM journal"


def move_in(evening, *people):
    """Give a sample's game the ids of this simulated server and its people."""
    evening.query("UPDATE games SET server = ?, channel = ?", evening.server.id, evening.channel.id)
    evening.query(
        "UPDATE snapshots SET body = json_set(body, '$.conflicts[0].place', ?)", evening.channel.id
    )
    evening.query("UPDATE accounts SET account = player")
    for player, person in enumerate(people, start=1):
        evening.query("UPDATE accounts SET account = ? WHERE player = ?", person.id, player)
    evening.query("DELETE FROM played_interactions")
    evening.query("DELETE FROM live_messages")


@pytest.mark.parametrize("version", range(1, len(migrations()) + 1))
async def test_a_database_of_each_format_opens_whole(tmp_path, version):
    database = Path(shutil.copy(SAMPLES / f"format-{version}.db", tmp_path))
    evening = Evening(database)
    journal = evening.query(JOURNAL)
    assert evening.query("PRAGMA user_version") == [(version,)]

    async with evening:
        ann, bo, cy = (evening.person(name) for name in ("Ann", "Bo", "Cy"))
        move_in(evening, ann, bo, cy)
        await evening.restart()
        assert evening.query(JOURNAL) == journal
        assert "She kept the lantern" in (await ann.run("sheet")).text
        recap = (await ann.run("session recap", session=1)).text
        assert "The bridge holds." in recap
        assert ("I will remember the ice." in recap) == (version >= 8)
        if version > 1:
            assert "The Pale Choir +3" in (await bo.run("sheet")).text
            assert "A mistake" in (await ann.run("undo")).text
        await evening.wait(13 * 3600)
        assert evening.messages()[-1].pinged == {"Cy"}
        await cy.run("vote", choice="accept")
        result = (await bo.run("cast")).card
        assert "find the traitor" in result.text
        assert "**5 dice**" in result.text


def registered(evening):
    (put,) = [request for request in evening.env.http_requests if request.method == "PUT"]
    return put.json


def options_by_command(node, path=()):
    options = node.get("options", [])
    if options and options[0]["type"] <= 2:
        for child in options:
            yield from options_by_command(child, (*path, child["name"]))
    else:
        yield " ".join(path), {option["name"] for option in options}


async def test_every_command_and_option_that_the_manual_shows_is_there(evening):
    root = next(command for command in registered(evening) if command["name"] == "poolaris")
    today, shown = dict(options_by_command(root)), set()
    manual = (Path(__file__).parents[2] / "docs/commands.md").read_text()
    for commands, options in re.findall(r"(?m)^\| (`[a-z].+?) \|(.*?)\|", manual):
        names = re.findall(r"`(.+?)`", commands)
        shown |= set(names)
        wanted = set(re.findall(r"`(\w+)\??`", re.sub(r"\(.*?\)|for `\w+`", "", options)))
        assert wanted <= set().union(*(today[name] for name in names)), commands
    assert shown == set(today)


def test_the_samples_are_those_that_were_released():
    """They stand for what is out in the world, so a sample is added and never changed."""
    for line in (SAMPLES / "SHA256SUMS").read_text().splitlines():
        checksum, name = line.split()
        assert hashlib.sha256((SAMPLES / name).read_bytes()).hexdigest() == checksum, name


async def test_the_tree_is_within_its_budget(evening):
    root = next(command for command in registered(evening) if command["name"] == "poolaris")
    assert tree_size(root) <= 8000


@pytest.mark.skipif(not SPEC_PATH, reason="Discord's OpenAPI spec is not here")
async def test_the_tree_fits_discords_own_spec(evening):
    for command in registered(evening):
        check_schema("ApplicationCommandUpdateRequest", command)
    names = {command["name"] for command in registered(evening)}
    assert names == {"poolaris", "Add to chronicle", "Use as narration", "Keep from here"}


async def test_the_library_is_what_its_page_describes(capsys):
    page = (Path(__file__).parents[2] / "docs/library.md").read_text()
    described = {
        line.split("`")[1].split("(")[0] for line in page.splitlines() if line[:3] == "| `"
    }
    assert described == set(rules.__all__)

    example = page.split("```python\n")[1].split("```")[0].replace("asyncio.run(main())", "")
    exec(example, scope := {})
    await scope["main"]()
    assert capsys.readouterr().out.split()[0] in ("victory", "failure")
