"""What earlier releases stored is converted as a database is upgraded, or an export is read."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.storage.schema import migrate
from tests.evening import Evening
from tests.hosting.host import query
from tests.ledger import Ledger
from tests.play.test_privacy import forget, stored_bytes
from tests.play.test_promises import move_in

SAMPLES = Path(__file__).parents[1] / "samples"
NOTICE = {"kind": "called", "reason": "notice", "subject": 0, "players": []}
MOVE = 1_400_000_000_000_000_001
DAMAGE = {
    "cut short": "substr(body, 1, length(body) - 9)",
    "not UTF-8": "replace(body, 'Vega', 'Ve' || x'ff' || 'ga')",
    "half an emoji": r"replace(body, 'Vega', 'Ve\ud800ga')",
    "a blob": "CAST(substr(body, 2) AS BLOB)",
    "a list": "'[' || body || ']'",
    "unknown fields": """replace(body, '"by":', '"bye":')""",
}


def sample(folder, version):
    return Path(shutil.copy(SAMPLES / f"format-{version}.db", folder))


def entries_in(database):
    return Ledger(database).entries(query(database, "SELECT id FROM games")[0][0])


def check_every_die_has_its_cause(entries):
    events = [event for entry in entries for event in entry.events]
    moved = [event.move for event in events if event.kind == "pool_changed"]
    explained = [move for entry in entries for _, moves in entry.with_moves() for move in moves]
    assert moved == explained != []


async def test_format_1_gains_its_causes_and_sessions_and_can_still_be_erased(tmp_path):
    async with Evening(database := sample(tmp_path, 1)) as evening:
        ann, bo, cy = (evening.person(name) for name in ("Ann", "Bo", "Cy"))
        move_in(evening, ann, bo, cy)
        await evening.restart()
        check_every_die_has_its_cause(entries_in(database))
        game = (await evening.table()).game
        assert [result.session for result in game.results] == [game.session]

        assert b"Vega" in stored_bytes(evening)
        await forget(ann)
        shutil.rmtree(tmp_path / "format-1-backups")
        assert b"Vega" not in stored_bytes(evening)


def test_notices_are_dropped_wherever_they_stand(tmp_path):
    (tmp_path / "plain").mkdir()
    plain, with_notices = sample(tmp_path / "plain", 6), sample(tmp_path, 6)
    for step, body in query(with_notices, "SELECT step, body FROM journal"):
        entry = json.loads(body)
        for event in entry["events"]:
            if "cause" in event:
                event["cause"] += 1
        entry["events"] = [NOTICE, *entry["events"], NOTICE, NOTICE]
        stored = json.dumps(entry).replace("'", "''")
        query(with_notices, f"UPDATE journal SET body = '{stored}' WHERE step = {step}")
    for database in (plain, with_notices):
        migrate(database)
    bodies = "SELECT body FROM journal"
    assert query(with_notices, bodies) == query(plain, bodies)


def test_the_message_id_of_a_move_leaves_the_snapshot_and_the_undo_states(tmp_path):
    database = sample(tmp_path, 6)
    for table, since in (("snapshots", MOVE), ("undo", MOVE - 1)):
        removal = json.dumps({"id": 3, "former_place": 77, "since": since})
        query(database, f"UPDATE {table} SET body = json_set(body, '$.removal', json('{removal}'))")
    migrate(database)
    assert query(database, "SELECT moved_at FROM games") == [(MOVE,)]
    for table in ("snapshots", "undo"):
        moves = query(database, f"SELECT DISTINCT json_extract(body, '$.removal') FROM {table}")
        assert moves == [('{"id":3,"former_place":77}',)]


def test_a_game_that_never_moved_has_no_message_id(tmp_path):
    migrate(database := sample(tmp_path, 6))
    assert query(database, "SELECT moved_at FROM games") == [(None,)]


@pytest.mark.parametrize("table", ["snapshots", "journal"])
@pytest.mark.parametrize("damage", DAMAGE)
async def test_a_damaged_game_stays_unreadable_and_stops_no_upgrade(tmp_path, table, damage):
    database = sample(tmp_path, 1)
    ((sound,),) = query(database, "SELECT id FROM games")
    query(database, "INSERT INTO games VALUES (7, 7, 7, 0)")
    query(database, "INSERT INTO snapshots SELECT 7, format, body FROM snapshots")
    query(database, "INSERT INTO journal SELECT 7, step, session, topic, format, body FROM journal")
    query(database, f"UPDATE {table} SET body = {DAMAGE[damage]} WHERE game = 7")

    async with Evening(database) as evening:
        other = await evening.new_channel("damaged")
        for game, channel in ((sound, evening.channel), (7, other)):
            place = (evening.server.id, channel.id, game)
            evening.query("UPDATE games SET server = ?, channel = ? WHERE id = ?", *place)
        await evening.restart()
        ann = evening.person("Ann")
        assert "cannot read" in (await ann.at(other).run("session recap", session=1)).refusal
        assert "The bridge holds." in (await ann.run("session recap", session=1)).text


@pytest.mark.parametrize(
    "name", ["export-1.json", "export-2.json", "export-2-story.json", "export-2-moved.json"]
)
async def test_an_import_is_converted_as_it_is_read(evening, name):
    document = json.loads((SAMPLES / name).read_bytes())
    document["history"][-1]["events"].append(NOTICE)
    file = (name, json.dumps(document).encode())
    assert (await evening.person("Ann").run("game import", file=file)).changed_a_game
    check_every_die_has_its_cause(entries_in(evening.database))
    assert evening.query("SELECT step FROM journal WHERE instr(body, '\"notice\"')") == []


async def test_an_upgrade_builds_the_index_that_an_import_does(evening, tmp_path):
    file = ("game.json", (SAMPLES / "export-2-story.json").read_bytes())
    await evening.person("Ann").run("game import", file=file)
    old = sample(tmp_path, 6)
    with closing(sqlite3.connect(old)) as db, db:
        db.execute("DELETE FROM journal")
        rows = evening.query("SELECT * FROM journal")
        db.executemany("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?)", rows)
    migrate(old)
    index = "SELECT * FROM event_index"
    assert query(old, index) == evening.query(index) != []
