import gzip
import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from bot.cards.session.chronicle import stats_card
from bot.cards.session.recap import recap_card
from bot.chronicle.book import publish
from bot.transfer.export import export_json, packed, schema
from bot.transfer.parse import BadFile, parse_export
from rules.actions.importing import Resume
from rules.model import invariants
from rules.model.dice import fair_dice
from rules.model.events import Entry
from rules.model.refusals import OutOfRange
from rules.play import play
from rules.store import Table
from tests.rules.games import random_game
from tests.rules.sitting import DAWN

ROOT = Path(__file__).parents[2]
SAMPLE = (ROOT / "tests/samples/export-1.json").read_bytes()
PUBLISHED = (ROOT / "docs/export.schema.json").read_text()


def export(game, entries):
    return export_json(game, (entry.model_dump_json() for entry in entries))


def test_the_published_schema_is_the_real_one():
    assert json.loads(PUBLISHED) == json.loads(schema())
    Draft202012Validator(json.loads(PUBLISHED)).validate(json.loads(SAMPLE))


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.sampled_from(["poolaris", "pool", "anti-pool"]))
def test_export_import_and_export_again_agree(seed, rules):
    first = export(*random_game(seed, rules=rules, steps=150, nasty_text=True))
    game, rows = parse_export(first, 1)
    assert export_json(game, (row[-1] for row in rows)) == first


def resaved(**options):
    return json.dumps(json.loads(SAMPLE), **options)


@pytest.mark.parametrize(
    "file",
    [
        b"\xef\xbb\xbf" + SAMPLE,
        SAMPLE.replace(b"\n", b"\r\n"),
        SAMPLE.decode().encode("utf-16"),
        SAMPLE.decode().encode("utf-16-be"),
        resaved(indent=8, sort_keys=True).encode(),
        resaved(indent="\t", ensure_ascii=False).encode(),
        gzip.compress(resaved(indent=2).encode("utf-16")),
    ],
    ids=["BOM", "CRLF", "UTF-16", "UTF-16 BE", "sorted keys", "tabs", "gzipped UTF-16"],
)
def test_a_file_saved_again_by_an_editor_imports_the_same(file):
    assert parse_export(file, 1) == parse_export(SAMPLE, 1)


def edited(old, new):
    assert old in SAMPLE
    return SAMPLE.replace(old, new, 1)


BAD_FILES = {
    "It is empty": b"",
    "not JSON": b"name,pool\nVega,4",
    "not text": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
    "newer Poolaris": edited(b'"version":1', b'"version":3'),
    "no valid version": edited(b'"version":1', b'"version":true'),
    "broken at line 2": edited(b'"game":', b'"game";'),
    "broken at line \\d\\d": edited(b"\n]}", b",\n]}"),
    "same key twice": edited(b'"version":1', b'"version":1,"version":1'),
    "nothing else": edited(b'"version":1', b'"version":1,"owner":5'),
    "pool is not valid": edited(b'"pool":', b'"pool":-'),
    "draft is not valid": edited(b'"draft":false', b'"draft":"no"'),
    "control character": edited(b"Vega", b"Ve\\u0000ga"),
    "broken character": edited(b"Vega", b"Ve\\ud800ga"),
    "at most 80": edited(b"Vega", b"V" * 81),
    "share a name": edited(b"Vega", b"ALTAIR"),
    "blank": edited(b'"Vega"', b'" "'),
    "never existed": edited(b'"by":1}', b'"by":77}'),
    "out of order": edited(b'{"step":2,', b'{"step":1,'),
    "far too long": edited(b'"version":1', b'"version":' + b"1" * 5000),
    "far more values": b"[" + b"0," * 400_000 + b"0]",
    "nested too deeply": edited(
        b'"history":[', b'"history":[' + b"[" * 20_000 + b"]" * 20_000 + b","
    ),
    "larger than the limit of 100 MB": gzip.compress(b" " * (100 * 2**20 + 1), 1),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(BadFile, match=cause):
        parse_export(BAD_FILES[cause], 1)


def test_a_file_cut_anywhere_is_called_cut_short():
    for length in range(1, len(SAMPLE) - 1, 37):
        with pytest.raises(BadFile, match="cut short"):
            parse_export(SAMPLE[:length], 1)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


odd_values = st.sampled_from(
    [
        None,
        True,
        -1,
        0,
        1,
        2,
        999,
        10**9,
        2**70,
        1.5,
        "",
        "pool",
        "9999-12-31T23:59:59-23:00",
        [],
        [1],
        {},
    ]
)


@settings(max_examples=300)
@given(st.lists(st.tuples(st.integers(0, 10**6), odd_values), min_size=1, max_size=2))
def test_a_tampered_file_is_cleanly_refused_or_plays(changes):
    document = json.loads(SAMPLE)
    everywhere = list(places(document))
    for number, value in changes:
        parent, key = everywhere[number * 7919 % len(everywhere)]
        parent[key] = value
    with suppress(BadFile):
        game, rows = parse_export(json.dumps(document).encode(), 1)
        resume = Resume(player_name="Di")
        game, _ = play(game, resume, by=game.last_player + 1, now=DAWN, dice=fair_dice)
        invariants.check(game)
        table, entries = Table(1, game, {}), [Entry.model_validate_json(row[-1]) for row in rows]
        assert recap_card(1, table, entries).body
        assert stats_card(table, entries).body
        assert publish(game, entries, format="html", session=None, size_limit=10**7)


@settings(max_examples=300)
@given(st.integers(0, len(SAMPLE)), st.integers(0, 40), st.binary(max_size=8))
def test_damaged_bytes_are_cleanly_refused_or_make_a_sound_game(at, removed, inserted):
    with suppress(BadFile):
        game, _ = parse_export(SAMPLE[:at] + inserted + SAMPLE[at + removed :], 1)
        invariants.check(game)
        assert not game.players


def test_a_large_export_is_gzipped_and_a_hopeless_one_refused():
    assert packed("game.json", SAMPLE, len(SAMPLE)) == ("game.json", SAMPLE)
    name, content = packed("game.json", SAMPLE, len(SAMPLE) - 1)
    assert (name, gzip.decompress(content)) == ("game.json.gz", SAMPLE)
    with pytest.raises(OutOfRange, match="too large"):
        packed("game.json", SAMPLE, 100)
