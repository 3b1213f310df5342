import gzip
import json
import random
import re
import tempfile
from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from bot.cards.story.chronicle import stats_card
from bot.cards.story.recap import recap_card
from bot.cards.table.card import TableCard
from bot.chronicle.book import publish
from bot.chronicle.loose_ends import OpenEnds, loose_ends
from bot.transfer.export import LARGEST_UNPACKED, VERSION, export_json, packed, schema
from bot.transfer.json_stream import BadFile, unpacked_size
from bot.transfer.parse import parse_export
from rules.actions.importing import Resume, portable
from rules.model import invariants, limits
from rules.model.dice import fair_dice
from rules.model.events import SeatChanged
from rules.model.refusals import OutOfRange
from rules.model.state import Game, Player
from rules.play import play
from rules.store import Table
from tests.rules.games import random_game
from tests.rules.sitting import DAWN

pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")

ROOT = Path(__file__).parents[2]
SAMPLE = (ROOT / "tests/samples/export-1.json").read_bytes()
GAP = b" \t\r\n" * 2**19
PUBLISHED = (ROOT / "docs/export.schema.json").read_text()


def export(game, entries):
    return b"".join(export_json(game, (entry.model_dump_json() for entry in entries)))


def parsed(file):
    entries = []
    with tempfile.TemporaryDirectory() as folder:
        (upload := Path(folder, "upload")).write_bytes(file)
        unpacked_size(upload)
        return parse_export(upload, entries.append), entries


def without_seats_from_the_journal(imported, game, entries):
    """An import also offers the seats of those who had left with no character."""
    kept = portable(game).unclaimed
    added = imported.unclaimed[: len(imported.unclaimed) - len(kept)]
    names = {e.player: e.name for entry in entries for e in entry.events if type(e) is SeatChanged}
    gone = names.keys() - {seat.id for seat in kept} - {s.former for s in game.successions}
    seats = tuple(Player(id=each, name=names[each]) for each in sorted(gone) if names[each].text)
    assert added == seats[max(0, len(seats) + len(kept) - limits.UNCLAIMED) :]
    return imported.but(unclaimed=imported.unclaimed[len(added) :])


def test_the_published_schema_is_the_real_one():
    assert json.loads(PUBLISHED) == json.loads(schema())
    Draft202012Validator(json.loads(PUBLISHED)).validate(json.loads(SAMPLE))


def test_a_new_export_passes_the_published_schema():
    game, journal = random_game(1, rules="poolaris", steps=30)
    Draft202012Validator(json.loads(PUBLISHED)).validate(json.loads(export(game, journal)))


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.sampled_from(["poolaris", "pool", "anti-pool", "questing-beast"]))
def test_export_import_and_export_again_agree(seed, rules):
    game, journal = random_game(seed, rules=rules, steps=150, nasty_text=True)
    imported, entries = parsed(first := export(game, journal))
    assert export(without_seats_from_the_journal(imported, game, journal), entries) == first
    assert parsed(export(imported, entries)) == (imported, entries)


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
        GAP + SAMPLE.replace(b":", GAP + b":" + GAP, 2) + GAP,
    ],
    ids=["BOM", "CRLF", "UTF-16", "UTF-16 BE", "sorted keys", "tabs", "gzipped UTF-16", "gaps"],
)
def test_a_file_saved_again_by_an_editor_imports_the_same(file):
    assert parsed(file) == parsed(SAMPLE)


def edited(old, new):
    assert old in SAMPLE
    return SAMPLE.replace(old, new, 1)


BAD_FILES = {
    "premature EOF": b"",
    "invalid string in json text": b"name,pool\nVega,4",
    "can.t decode byte": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
    "newer Poolaris": edited(b'"version":1', b'"version":99'),
    "no valid version": edited(b'"version":1', b'"version":true'),
    "invalid char in json text": edited(b'"game":', b'"game";'),
    "unallowed token": edited(b"\n]}", b",\n]}"),
    "same key twice": edited(b'"version":1', b'"version":1,"version":1'),
    "nothing else": edited(b'"version":1', b'"version":1,"owner":5'),
    "pool is not valid": edited(b'"pool":', b'"pool":-'),
    "draft is not valid": edited(b'"draft":false', b'"draft":"no"'),
    "control character": edited(b"Vega", b"Ve\\u0000ga"),
    "invalid continuation byte": edited(b"Vega", b"Ve\\udc00ga"),
    "at most 80": edited(b"Vega", b"V" * 81),
    "share a name": edited(b"Vega", b"ALTAIR"),
    "blank": edited(b'"Vega"', b'" "'),
    "never existed": edited(b'"by":1}', b'"by":77}'),
    "out of order": edited(b'{"step":2,', b'{"step":1,'),
    "integer overflow": edited(b'"version":1', b'"version":' + b"1" * 5000),
    "far too long": edited(b"Vega", b"V" * 2_000_000),
    "name.text is not valid": edited(b"Vega", b"Ve" + b" " * 2_000_000 + b"ga"),
    "larger than the limits allow": edited(b'"history":[', b'"history":[[' + b"0," * 400_000),
    "not a Poolaris export": b"[" + b"0," * 400_000 + b"0]",
    "nested too deeply": edited(
        b'"history":[', b'"history":[' + b"[" * 20_000 + b"]" * 20_000 + b","
    ),
    "larger than the limit of 100 MB": gzip.compress(b" " * (100 * 2**20 + 1), 1),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(BadFile, match=cause):
        parsed(BAD_FILES[cause])


def test_the_first_half_of_an_emoji_is_read_as_a_question_mark():
    assert parsed(edited(b"Vega", b"Ve\\ud800ga")) == parsed(edited(b"Vega", b"Ve?ga"))


@pytest.mark.parametrize(
    ("other", "names"),
    [
        ("<:axe:223456789012345678>", [":sword:", ":axe:"]),
        ("<:sword:223456789012345678>", [":sword~1:", ":sword~2:"]),
        (":sword:", [":sword~1:", ":sword:"]),
    ],
)
def test_names_stay_apart_without_the_ids_of_their_emoji(other, names):
    document = json.loads(SAMPLE)
    first, second, *_ = document["game"]["unclaimed"][0]["character"]["traits"]
    first["name"]["text"], second["name"]["text"] = "<:sword:123456789012345678>", other
    game, _ = parsed(export(*parsed(json.dumps(document).encode())))
    assert [trait.name.text for trait in game.characters[0].traits[:2]] == names


def test_a_gzip_of_many_members_is_read_whole_and_sized_as_the_largest(tmp_path):
    file = gzip.compress(SAMPLE[:100]) + gzip.compress(SAMPLE[100:])
    (upload := tmp_path / "upload").write_bytes(file)
    assert parsed(file) == parsed(SAMPLE)
    assert unpacked_size(upload) == LARGEST_UNPACKED


def test_a_gzip_is_sized_by_its_first_megabyte_only(tmp_path):
    (upload := tmp_path / "upload").write_bytes(file := gzip.compress(SAMPLE))
    assert unpacked_size(upload) == len(file) + len(SAMPLE)
    upload.write_bytes(gzip.compress(SAMPLE + b" " * 2**21))
    assert unpacked_size(upload) == LARGEST_UNPACKED


def test_a_file_cut_anywhere_is_refused():
    for length in range(1, len(SAMPLE) - 1, 37):
        with pytest.raises(BadFile, match="cannot be read as an export’s JSON"):
            parsed(SAMPLE[:length])


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


ODD_VALUES = [
    None,
    True,
    -1,
    0,
    999,
    10**9,
    2**70,
    1.5,
    "",
    "9999-12-31T23:59:59-23:00",
    [],
    [1],
    {},
]


def tamper(document, rng):
    """Mostly with a value that could stand there, since an odd one seldom gets past the schema."""
    everywhere = list(places(document))
    parent, key = rng.choice(everywhere)
    alike = [p[k] for p, k in everywhere if k == key and type(p[k]) is type(parent[key])]
    if rng.random() < 0.2:
        parent[key] = rng.choice(ODD_VALUES)
    elif isinstance(parent, list) and rng.random() < 0.5:
        parent.pop(key) if rng.random() < 0.5 else parent.insert(key, deepcopy(parent[key]))
    elif type(parent[key]) is int and rng.random() < 0.5:
        parent[key] += rng.choice((-1, 1, 5))
    else:
        parent[key] = deepcopy(
            rng.choice([value for value in alike if value != parent[key]] or [0])
        )


def check_it_plays(file):
    """Return whether the file was accepted."""
    try:
        game, entries = parsed(file)
    except BadFile:
        return False
    assert not game.players
    game, _ = play(
        game, Resume(player_name="Di"), by=game.last_player + 1, now=DAWN, dice=fair_dice
    )
    invariants.check(game)
    assert Game.model_validate_json(game.model_dump_json()) == game
    table = Table(1, game, {})
    assert TableCard().draw(table).body
    assert recap_card(1, 1, None, OpenEnds(loose_ends(entries)[:3], 3), "", table, entries).body
    assert stats_card(table, entries).body
    assert publish(game, entries, format="html", session=None, size_limit=10**7)
    return True


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_tampered_file_is_cleanly_refused_or_plays(version):
    rng, accepted = random.Random(version), 0
    for _ in range(150):
        document = json.loads((ROOT / f"tests/samples/export-{version}.json").read_bytes())
        for _ in range(rng.randint(1, 2)):
            tamper(document, rng)
        accepted += check_it_plays(json.dumps(document).encode())
    assert 45 < accepted < 120


def test_damaged_bytes_are_cleanly_refused_or_play():
    rng, accepted = random.Random(0), 0
    in_values = [
        at
        for found in re.finditer(rb'(?<="text":")[^"]+|(?<=:)\d+', SAMPLE)
        for at in range(*found.span())
    ]
    for _ in range(200):
        anywhere = rng.random() < 0.3
        at = rng.randrange(len(SAMPLE)) if anywhere else rng.choice(in_values)
        inserted = rng.randbytes(rng.randint(0, 8)) if anywhere else b"%d" % rng.randrange(10)
        accepted += check_it_plays(SAMPLE[:at] + inserted + SAMPLE[at + 1 :])
    assert 60 < accepted < 160


def test_a_large_export_is_gzipped_and_a_hopeless_one_refused():
    assert packed("game.json", [SAMPLE], len(SAMPLE)) == (("game.json", SAMPLE), len(SAMPLE))
    (name, content), size = packed("game.json", [SAMPLE], len(SAMPLE) - 1)
    assert size == len(SAMPLE)
    assert (name, gzip.decompress(content)) == ("game.json.gz", SAMPLE)
    with pytest.raises(OutOfRange, match="too large"):
        packed("game.json", [SAMPLE], 100)
