"""Looking back reads only what it needs, however long the campaign is."""

import logging
import re
import shutil
import sqlite3
from collections import Counter
from pathlib import Path

import pytest

from bench.campaign import ARCH_ENEMY, CONFLICTS_A_SESSION, NAMES, EventfulCampaign, nemesis_name
from bench.fixtures import write_database
from bot.chronicle.loose_ends import loose_ends
from tests.evening import Evening, verb
from tests.ledger import Ledger
from tests.play.test_privacy import forget
from tests.play.test_transfer import exported

YOUNG, OLD = 15, 90
INDEX = "SELECT kind, step, subject FROM event_index WHERE game = ? ORDER BY 1, 2, 3"


@pytest.fixture(scope="module")
def campaign_of(tmp_path_factory):
    folder = tmp_path_factory.mktemp("campaigns")

    def copied(sessions, to):
        if not (database := folder / f"{sessions}.db").exists():
            write_database(database, 1, sessions * CONFLICTS_A_SESSION, EventfulCampaign)
        return Path(shutil.copy(database, to))

    return copied


async def seated(evening):
    people = [evening.person(name) for name in NAMES]
    evening.query("UPDATE games SET server = ?, channel = ?", evening.server.id, evening.channel.id)
    for player, person in enumerate(people, start=1):
        evening.query("UPDATE accounts SET account = ? WHERE player = ?", person.id, player)
    await evening.restart()
    return people


@pytest.fixture
def work(monkeypatch):
    """Counts SQLite's instructions, and the journal entries that it hands over."""
    done, connect = Counter(), sqlite3.connect

    def count_entries(_cursor, row):
        done["entries"] += isinstance(row[-1], bytes) and row[-1].startswith(b'{"step":')
        return row

    def counting(*arguments, **options):
        db = connect(*arguments, **options)
        db.set_progress_handler(lambda: done.update(["instructions"]), 1)
        db.row_factory = count_entries
        return db

    monkeypatch.setattr(sqlite3, "connect", counting)
    return done


async def start_a_session(people, sessions):
    await people[0].run("session start")
    answer = await people[0].press(verb("carry_on"))
    assert f"And {2 * sessions - 3} older ones" in answer.text


async def show_a_living_nemesis(people, sessions):
    answer = await people[0].run("nemesis show", name=nemesis_name(sessions))
    assert "Defeated 3 times" in answer.text


async def tell_the_oldest_result(people, _sessions):
    await people[0].run("session recap", session=1)
    listing = (await people[0].fill(verb("edit_write_up"))).card
    oldest = listing.options("Narrate or note one")[0]
    card = (await people[0].choose("Narrate or note one", oldest, listing)).card
    assert (await people[0].fill(card.buttons[0], card, text="It was long ago.")).changed_a_game


@pytest.mark.slow
async def test_the_work_does_not_grow_and_starts_no_process(campaign_of, tmp_path, work, caplog):
    caplog.set_level(logging.INFO)
    deeds, costs = (start_a_session, show_a_living_nemesis, tell_the_oldest_result), {}
    for sessions in (YOUNG, OLD):
        async with Evening(campaign_of(sessions, tmp_path)) as evening:
            people = await seated(evening)
            for deed in deeds:
                work.clear()
                await deed(people, sessions)
                costs[deed, sessions] = work.copy()
            first = await people[0].run("nemesis show", name=nemesis_name(1))
            assert "Crossed off at +4 in session 4" in first.text

    assert "a long job began" not in caplog.text
    for deed in deeds:
        young, old = costs[deed, YOUNG], costs[deed, OLD]
        assert 0 < old["entries"] <= young["entries"], deed
        # The open loose ends are counted, which takes a few instructions for each.
        assert old["instructions"] < 1.2 * young["instructions"], deed


@pytest.mark.slow
async def test_a_long_saga_reads_one_pages_entries_and_only_counts_the_rest(
    campaign_of, tmp_path, work, caplog
):
    caplog.set_level(logging.INFO)
    costs = {}
    for sessions in (YOUNG, OLD):
        async with Evening(campaign_of(sessions, tmp_path)) as evening:
            ann, *_ = await seated(evening)
            work.clear()
            page = (await ann.run("nemesis show", name=ARCH_ENEMY)).public[0]
            costs[sessions] = work.copy()
            assert f"Appeared {sessions} times, in sessions 1 to {sessions}" in page.text
            while page.next_page:
                work.clear()
                page = (await ann.press(page.next_page, page)).card
                assert work["entries"] < 30
            assert "escapes" in page.text

    assert "a long job began" not in caplog.text
    assert 0 < costs[OLD]["entries"] <= costs[YOUNG]["entries"]
    assert costs[OLD]["instructions"] - costs[YOUNG]["instructions"] < 30 * (OLD - YOUNG)


async def test_a_saga_misses_no_deed_in_either_direction(table):
    ann, _, _ = table
    await ann.run("nemesis add", name="Hrim", party=True)
    for number in range(10):
        await ann.run("nemesis call", name="Hrim", text=f"Coming {number}." + " Ice." * 4 * number)
        await ann.run("nemesis escape", name="Hrim")
    await ann.run("nemesis call", name="Hrim", text="A mistake.")
    await ann.run("undo")

    first = (await ann.run("nemesis show", name="Hrim")).public[0]
    forwards = await ann.every_page(first)
    assert re.findall(r"Coming (\d)", forwards) == list("0123456789")
    assert "Appeared 10 times" in forwards
    assert "A mistake" not in forwards
    page, backwards = first, ""
    while page.next_page:
        page = (await ann.press(page.next_page, page)).card
    while "Previous" in page.buttons:
        backwards += page.text
        page = (await ann.press("Previous", page)).card
    assert set(re.findall(r"Coming (\d)", backwards + page.text)) == set("0123456789")
    assert "Appeared 10 times" in page.text


async def listed_ends(person):
    await person.run("session recap")
    listing = (await person.press(verb("loose_ends"), await person.last_page())).card
    return (await person.every_page(listing)).replace("\n", " ")


async def test_the_loose_ends_are_those_of_the_whole_journal(campaign_of, tmp_path):
    async with Evening(campaign_of(5, tmp_path)) as evening:
        ann, _, cy, _ = await seated(evening)

        async def check(count):
            ends = loose_ends(Ledger(evening.database).entries((await evening.table()).id))
            listed = await listed_ends(ann)
            assert len(ends) == listed.count("🤝") + listed.count("🧵") == count
            places = [listed.index(end.text.text) for end in ends]
            assert places == sorted(places, reverse=True)
            await ann.run("session start")
            assert f"And {count - 3} older" in (await ann.press(verb("carry_on"))).text

        await check(10)
        await forget(cy)
        await check(7)


async def test_an_import_fills_the_index_and_deleting_empties_it(campaign_of, tmp_path):
    async with Evening(campaign_of(2, tmp_path)) as evening:
        ann, *_ = await seated(evening)
        index = evening.query(INDEX, (await evening.table()).id)
        away = ann.at(await evening.new_channel("elsewhere"))
        await away.run("game import", file=("game.json", await exported(ann)))
        imported = (await evening.table(away.channel)).id
        assert evening.query(INDEX, imported) == index != []

        await away.run("game delete")
        await away.press("Delete game")
        assert evening.query(INDEX, imported) == []
        assert evening.query(INDEX, (await evening.table()).id) == index


async def test_a_vote_is_not_indexed(evening, table):
    ann, bo, _ = table
    await ann.run("declare", want="hold the bridge")
    before = evening.query("SELECT * FROM event_index")
    assert (await bo.run("vote", choice="accept")).changed_a_game
    assert evening.query("SELECT * FROM event_index") == before
    assert evening.query("SELECT is_story FROM journal ORDER BY step DESC LIMIT 1") == [(0,)]


async def test_a_recap_knows_the_name_that_a_nemesis_had_in_an_earlier_session(table):
    ann, _, _ = table
    await ann.run("nemesis add", name="Hrim")
    await ann.roll()
    await ann.end_session()
    await ann.submit(await ann.run("nemesis edit", name="Hrim"), name="The Rime")
    assert "Hrim is now known as The Rime" in (await ann.run("session recap", session=2)).text
