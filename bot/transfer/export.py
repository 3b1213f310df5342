"""The export format, and writing it. `python -m bot.transfer.export` prints its JSON schema."""

import gzip
import io
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count
from pathlib import Path
from typing import Literal

from bot.storage import journal
from bot.storage.files import reading
from bot.storage.journal import Topic
from bot.storage.raw_texts import text_of
from bot.storage.store import read_table
from bot.storage.versions import latest_only
from bot.ui.card import Attachment
from bot.ui.prose import EMOJI, emoji_by_name
from rules.actions.importing import portable
from rules.model import invariants
from rules.model.base import Frozen
from rules.model.events import Entry
from rules.model.phrases import _
from rules.model.refusals import OutOfRange
from rules.model.state import Game

KIND = "poolaris-game"
VERSION = 4
LARGEST_FILE = 10 * 2**20
LARGEST_UNPACKED = 100 * 2**20

_PATH = r"[\w./@?&=%-]"
_SITE = r"discord(?:app)?\.(?:com|net)"
_WITH_AN_ID = rf"/(?={_PATH}{{0,40}}[0-9]{{15}}){_PATH}*[\w/]"
_DISCORD_LINK = re.compile(rf"({_SITE}){_WITH_AN_ID}", re.ASCII | re.IGNORECASE)
_UPLOADED_PORTRAIT = re.compile(
    rf'"portrait":{{"text":"https?://[\w.]*{_SITE}{_WITH_AN_ID}[^"]*","by":[0-9]+}}', re.IGNORECASE
)


class Export(Frozen):
    """A Poolaris game with its history. It holds no Discord id."""

    format: Literal["poolaris-game"]
    version: Literal[1, 2, 3, 4]
    game: Game
    history: tuple[Entry, ...]


def export_json(game: Game, history: Iterable[str]) -> Iterator[bytes]:
    """The export in pieces, one entry a line. The journal's rows are not parsed again."""
    present = _without_ids(portable(game).model_dump_json())
    yield f'{{"format":"{KIND}","version":{VERSION},\n"game":{present},\n"history":[\n'.encode()
    for number, entry in enumerate(history):
        yield b",\n" * (number > 0) + _without_links(emoji_by_name(entry)).encode()
    yield b"\n]}\n"


def _without_ids(game: str) -> str:
    """Strip Discord's ids. If two names then clash, number their emoji and links instead."""
    plain = _without_links(emoji_by_name(game))
    try:
        invariants.check(Game.model_validate_json(plain))
    except invariants.BrokenGame:
        numbers: defaultdict[str, int] = defaultdict(count(1).__next__)
        numbered = EMOJI.sub(lambda emoji: f"{emoji[1][:-1]}~{numbers[emoji[0]]}:", game)
        return _without_links(numbered, lambda link: f"{link[1]}/{numbers[link[0]]}")
    return plain


def _without_links(stored: str, stand_in: str | Callable[[re.Match[str]], str] = r"\1") -> str:
    """A link to a message or an upload holds ids, so only its site is kept."""
    if "discord" not in stored.lower():
        return stored
    return _DISCORD_LINK.sub(stand_in, _UPLOADED_PORTRAIT.sub('"portrait":null', stored))


def export_game(database: Path, game_id: int, room: int) -> tuple[Attachment, bool]:
    """The file, and whether it is small enough to be imported again."""
    with reading(database) as db:
        db.execute("BEGIN")
        game = (table := read_table(db, game_id)).game
        stored = journal.bodies(db, game_id, Topic.TABLE_TALK)
        history = latest_only(db, table, ((step, text_of(body)) for step, body in stored))
        content = export_json(game, history)
        file, size = packed(
            f"poolaris-session-{game.session}.json", content, min(room, LARGEST_FILE)
        )
    return file, size <= LARGEST_UNPACKED


def packed(name: str, content: Iterable[bytes], room: int) -> tuple[Attachment, int]:
    """A file that fits, gzipped if it must be, and its size unpacked."""
    plain, pieces = bytearray(), iter(content)
    for piece in pieces:
        plain += piece
        if len(plain) > room:
            break
    else:
        return Attachment(name, bytes(plain)), len(plain)
    zipped, size = io.BytesIO(), 0
    with gzip.GzipFile(fileobj=zipped, mode="wb", compresslevel=6, mtime=0) as packing:
        for piece in chain([bytes(plain)], pieces):
            size += packing.write(piece)
            if zipped.tell() > room:
                break
    if zipped.tell() > room:
        raise OutOfRange(
            _("Even gzipped, the file is too large for this server. A boosted one takes more.")
        )
    return Attachment(f"{name}.gz", zipped.getvalue()), size


def schema() -> str:
    published = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **Export.model_json_schema(),
    }
    return json.dumps(published, indent=1)


if __name__ == "__main__":
    print(schema())
