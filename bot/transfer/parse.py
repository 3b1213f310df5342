"""Reading an export. Nothing in the file is trusted, and every fault is a refusal that names it."""

import gzip
import io
import json
import re
import zlib
from typing import Any, TypeVar

from pydantic import ValidationError

from bot.storage.journal import JournalRow, row_of
from bot.transfer.export import KIND, LARGEST_FILE, LARGEST_UNPACKED, VERSION, Export
from rules.actions.erasure import texts_in
from rules.actions.importing import portable
from rules.model import invariants
from rules.model.base import Frozen
from rules.model.events import Entry
from rules.model.phrases import _, joined
from rules.model.refusals import Refusal
from rules.model.state import Game

Model = TypeVar("Model", bound=Frozen)

GZIP_MAGIC = b"\x1f\x8b"

_LARGEST_GAME = 3_000_000
_LARGEST_ENTRY = 100_000
_LARGEST_COUNTER = 10**8
_LARGEST_SESSION = 10**5
_CHARACTERS_A_VALUE = 5
_PLAYER_IDS = re.compile(r'"(?:by|player|narrator|former)":(\d+)')


class BadFile(Refusal):
    def __str__(self) -> str:
        return joined([_("That file cannot be imported."), *self.args])


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise BadFile(
            _(
                "It is {size:.1f} MB, and the limit is {limit} MB, so gzip it.",
                size=size / 2**20,
                limit=LARGEST_FILE // 2**20,
            )
        )


def parse_export(file: bytes, game_id: int) -> tuple[Game, list[JournalRow]]:
    """The game, with nobody seated and nothing open, and its journal's rows under a new id."""
    check_size(len(file))
    document = _envelope(_json(_text(_unpacked(file))))
    game = _checked_game(portable(_model(Game, document["game"], "game", _LARGEST_GAME)))
    rows: list[JournalRow] = []
    last_step = 0
    history = document["history"][::-1]
    del document
    while history:  # Each entry is let go as it is read, which halves the memory needed.
        where = f"history[{len(rows)}]"
        entry = _model(Entry, history.pop(), where, _LARGEST_ENTRY)
        # A session whose beginning was undone leaves entries one session ahead of the game.
        if not (last_step < entry.step <= game.step and 1 <= entry.session <= game.session + 1):
            raise BadFile(_("The part “{path}” is out of order.", path=where))
        last_step = entry.step
        rows.append(row_of(game_id, entry))
        _check_players(rows[-1][-1], game, where)
    return game, rows


def _unpacked(file: bytes) -> bytes:
    if not file.startswith(GZIP_MAGIC):
        return file
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(file)).read(LARGEST_UNPACKED + 1)
    except (EOFError, OSError, zlib.error):
        raise BadFile(_("Its gzip data is cut short or damaged.")) from None
    if len(content) > LARGEST_UNPACKED:
        raise BadFile(
            _(
                "Unpacked, it is larger than the limit of {limit} MB.",
                limit=LARGEST_UNPACKED // 2**20,
            )
        )
    return content


def _text(content: bytes) -> str:
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        if error.end >= len(content) and error.start:
            raise BadFile(_("It is cut short.")) from None
        raise BadFile(_("It is not text in UTF-8 or UTF-16, as an export is.")) from None
    if not text.strip():
        raise BadFile(_("It is empty."))
    return text


def _json(text: str) -> object:
    # A file of nothing but tiny values would take many times its size in memory.
    if (
        text.count(",") + text.count("[") + text.count("{")
        > 10**5 + len(text) / _CHARACTERS_A_VALUE
    ):
        raise BadFile(_("It is nested too deeply, or holds far more values than an export would."))
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise BadFile(_("It is nested too deeply to be an export.")) from None
    except json.JSONDecodeError as error:
        if not text.lstrip().startswith("{"):
            raise BadFile(_("It is not JSON, so it is not a Poolaris export.")) from None
        rest = text[error.pos : error.pos + 100].strip()
        if error.msg.startswith("Unterminated") or (len(rest) < 6 and not rest.endswith("}")):
            raise BadFile(_("It is cut short.")) from None
        raise BadFile(
            _(
                "Its JSON is broken at line {line}, column {column}.",
                line=error.lineno,
                column=error.colno,
            )
        ) from None
    except ValueError:
        raise BadFile(_("It holds a number that is far too long.")) from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise BadFile(_("One of its objects gives the same key twice."))
    return found


def _envelope(document: object) -> dict[str, Any]:
    if not isinstance(document, dict) or document.get("format") != KIND:
        raise BadFile(_("It is not a Poolaris export."))
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise BadFile(_("It is from a newer Poolaris, so ask this bot’s host to upgrade."))
    if type(version) is not int or version < 1:
        raise BadFile(_("It has no valid version."))
    if document.keys() != Export.model_fields.keys() or not isinstance(document["history"], list):
        raise BadFile(_("It must hold format, version, game and a history list, and nothing else."))
    return document


def _model(kind: type[Model], value: object, where: str, largest: int) -> Model:
    try:
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        if len(text) > largest:
            raise BadFile(_("The part “{path}” is larger than the limits allow.", path=where))
        return kind.model_validate_json(text.encode(), strict=True)
    except RecursionError:
        raise BadFile(_("The part “{path}” is nested too deeply.", path=where)) from None
    except UnicodeEncodeError:
        raise BadFile(_("The part “{path}” holds a broken character.", path=where)) from None
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        path = ".".join([where, *map(str, fault["loc"])]).encode(errors="replace").decode()
        reason = _("It holds a control character") if "pattern" in fault["type"] else fault["msg"]
        raise BadFile(
            _("{path} is not valid ({cause}).", path=path[:120], cause=reason[:120])
        ) from None


def _checked_game(game: Game) -> Game:
    try:
        invariants.check(game)
    except invariants.BrokenGame as fault:
        raise BadFile(_("Its game breaks the rules ({cause}).", cause=fault)) from None
    counters = [game.step, game.last_id, game.last_player, *vars(game.tally).values()]
    counters += [nemesis.calls for nemesis in game.nemeses]
    if max(counters) > _LARGEST_COUNTER or game.session > _LARGEST_SESSION:
        raise BadFile(_("Its game’s counters are too large."))
    if any(text.text and type(text).maybe(text.text, text.by) != text for text in texts_in(game)):
        raise BadFile(_("Its game has a text that is blank, or has spaces around it."))
    _check_players(game.model_dump_json(), game, "game")
    return game


def _check_players(dumped: str, game: Game, where: str) -> None:
    """An id that is yet to be given out would make a newcomer the author of another's words."""
    if any(int(player) > game.last_player for player in _PLAYER_IDS.findall(dumped)):
        raise BadFile(_("The part “{path}” names a player who never existed.", path=where))
