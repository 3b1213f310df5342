"""Uploads that cost the bot far more than their size. The tests use them too."""

import gzip
import json
from collections.abc import Sequence
from typing import Any

from bench.campaign import Campaign
from bot.transfer.export import export_json
from rules.model import limits

Json = dict[str, Any]


def successions(count: int) -> bytes:
    """Each claim adds one, so at the model's own limit the next would make it unreadable."""
    chain = [{"player": n + 1, "former": n} for n in range(10, 10 + count - 1)]
    chain.append({"player": 1, "former": 10 + count - 1})
    return _file([], 0, successions=chain, last_player=10 + count)


def crowded_entries(entries: int, events: int) -> bytes:
    """The smallest events there are, which take the most memory for their bytes."""
    return _file([{"kind": "game_changed", "change": "imported"}] * events, entries)


def long_notes(megabytes: float) -> bytes:
    """The quickest way to fill a disk."""
    note = {"kind": "noted", "key": "a", "note": {"text": "x" * limits.NARRATION, "by": 1}}
    return _file([note] * 10, round(megabytes * 2**20 / (10 * len(json.dumps(note)))))


def deaths(entries: int) -> bytes:
    """The ready-made knights' menu looks through the dead at every keystroke."""
    sheet = {"id": 1, "name": {"text": "Sir Nobody", "by": 1}, "pool": 0, "draft": False}
    death = {"kind": "character_changed", "change": "died", "player": 1, "character": sheet}
    return _file([death] * limits.EVENTS, entries)


def padded_lists(megabytes: float) -> bytes:
    """Its history comes first, before anything says whether it is an export at all."""
    item = b"[[[[]]]]" + b" " * 20 + b","
    return gzip.compress(b'{"history":[' + item * int(megabytes * 2**20 / len(item)) + b"[]]}", 6)


def empty_members(megabytes: float) -> bytes:
    """A gzip that unpacks to nothing, slowly."""
    member = gzip.compress(b"")
    return member * int(megabytes * 2**20 / len(member))


def _file(events: Sequence[Json], entries: int, **changes: object) -> bytes:
    document = json.loads(b"".join(export_json(Campaign().game, [])))
    document["game"] |= {"step": entries + 1, **changes}
    entry = {"session": 1, "at": "2025-01-01T00:00:00Z", "by": 1, "events": events}
    rest = json.dumps(entry, separators=(",", ":"))[1:]
    history = ",".join(f'{{"step":{step + 1},{rest}' for step in range(entries))
    text = json.dumps(document).replace('"history": []', f'"history": [{history}]')
    return gzip.compress(text.encode(), 6)
