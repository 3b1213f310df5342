"""Players' texts in stored JSON, found without loading it: that is quick, and survives damage."""

import json
import re
from collections.abc import Container, Iterator
from contextlib import suppress

_TEXT = re.compile(r'\{"text":("(?:[^"\\]|\\.)*+"),"by":([0-9]+)(?:,"is_stock":true)?\}')
_SUCCESSION = re.compile(r'\{"player":([0-9]+),"former":([0-9]+)\}')


def text_of(stored: bytes) -> str:
    """Decode a body. It is fetched as bytes, since one damaged byte would fail a whole query."""
    return stored.decode(errors="replace")


def texts_by(stored: str, authors: Container[int]) -> Iterator[str]:
    for found in _TEXT.finditer(stored):
        if int(found[2]) in authors:
            with suppress(ValueError):
                yield json.loads(found[1])


def blanked(stored: str, authors: Container[int]) -> str:
    return _TEXT.sub(
        lambda found: f'{{"text":"","by":{found[2]}}}' if int(found[2]) in authors else found[0],
        stored,
    )


def selves_in(snapshot: str, player: int) -> set[int]:
    """`Game.selves`, read from a snapshot's JSON without loading it."""
    ids = {player}
    for heir, former in reversed(_SUCCESSION.findall(snapshot)):
        if int(heir) in ids:
            ids.add(int(former))
    return ids
