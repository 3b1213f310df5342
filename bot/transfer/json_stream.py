"""An uploaded file as a stream of JSON values, none of which can take much memory."""

import codecs
import gzip
import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import Any

import ijson

from bot.transfer.export import LARGEST_UNPACKED
from rules.model.phrases import _, joined
from rules.model.refusals import Refusal

_GZIP_MAGIC = b"\x1f\x8b"
_CHUNK = 2**16
_LONGEST_TOKEN = 2**20
_MOST_UNPACKED_TO_MEASURE = 2**20
_DEEPEST = 12

Token = tuple[str, Any]


class BadFile(Refusal):
    @property
    def sentence(self) -> str:
        return joined([_("That file cannot be imported."), super().sentence])


def unpacked_size(upload: Path) -> int:
    """An upload's rough size unpacked. One that is slow to measure counts as the largest."""
    file = upload.read_bytes()
    if not file.startswith(_GZIP_MAGIC):
        return len(file)
    unpacker = zlib.decompressobj(wbits=31)
    with _as_bad_file():
        size = len(file) + len(unpacker.decompress(file, _MOST_UNPACKED_TO_MEASURE))
    return LARGEST_UNPACKED if unpacker.unconsumed_tail or unpacker.unused_data else size


@contextmanager
def tokens_of(upload: Path) -> Iterator[Iterator[Token]]:
    with _as_bad_file(), upload.open("rb") as file:
        stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP_MAGIC) else file
        stream.seek(LARGEST_UNPACKED)
        if stream.read(1):
            limit = LARGEST_UNPACKED // 2**20
            raise BadFile(_("Unpacked, it is larger than the limit of {limit} MB.", limit=limit))
        stream.seek(0)
        encoding = json.detect_encoding(stream.peek(4)[:4])
        yield iter(_Tokens(codecs.EncodedFile(stream, "utf-8", encoding).read))


def value_from(first: Token, tokens: Iterator[Token], where: str, largest: int) -> object:
    """Build the value that begins with `first`, unless it is longer than `largest` characters."""
    room = largest

    def build(kind: str, value: object, depth: int) -> object:
        nonlocal room
        room -= len(value) + 3 if isinstance(value, str) else 2
        if room < 0:
            raise BadFile(_("The part “{path}” is larger than the limits allow.", path=where))
        if depth > _DEEPEST:
            raise BadFile(_("The part “{path}” is nested too deeply.", path=where))
        if kind == "start_array":
            return [build(*token, depth + 1) for token in items(tokens)]
        if kind == "start_map":
            return {
                build("string", key, depth): build(*token, depth + 1)
                for key, token in members(tokens)
            }
        return value

    return build(*first, 0)


def items(tokens: Iterator[Token]) -> Iterator[Token]:
    """The first token of each item of the list that has just begun."""
    return takewhile(lambda token: token[0] != "end_array", tokens)


def members(tokens: Iterator[Token]) -> Iterator[tuple[str, Token]]:
    """Each key of the object that has just begun, and the first token of its value."""
    seen = set()
    for _kind, key in takewhile(lambda token: token[0] != "end_map", tokens):
        if key in seen:
            raise BadFile(_("One of its objects gives the same key twice."))
        seen.add(key)
        yield key, next(tokens)


class _Tokens:
    """ijson's tokens, with a limit on a token's length, since it holds each whole in memory."""

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read
        self._since_a_token = 0
        self._is_in_a_gap = False

    def __iter__(self) -> Iterator[Token]:
        for token in ijson.basic_parse(self, buf_size=_CHUNK, use_float=True):
            self._since_a_token = 0
            yield token

    def read(self, size: int) -> bytes:
        self._since_a_token += size
        if self._since_a_token > _LONGEST_TOKEN:
            raise BadFile(_("It holds a text that is far too long."))
        chunk = self._read(size) if size else b""
        # One blank chunk is as good as many: it is a gap, or else already too much for a text.
        while self._is_in_a_gap and chunk.isspace():
            chunk = self._read(size)
        self._is_in_a_gap = chunk.isspace()
        return chunk


@contextmanager
def _as_bad_file() -> Iterator[None]:
    try:
        yield
    except (EOFError, gzip.BadGzipFile, zlib.error, UnicodeError, ijson.JSONError) as error:
        cause = " ".join(str(error).splitlines()[:1])[:100].rstrip(".")
        raise BadFile(_("It cannot be read as an export’s JSON ({cause}).", cause=cause)) from None
