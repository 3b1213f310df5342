"""Reading an export. Nothing in the file is trusted, and every fault is a refusal that names it."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from cachetools import LRUCache
from pydantic import ValidationError

from bot.storage.old_shapes import convert_entry, convert_game
from bot.transfer.export import KIND, LARGEST_FILE, VERSION, Export
from bot.transfer.json_stream import BadFile, Token, items, members, tokens_of, value_from
from rules.actions.erasure import texts_in
from rules.actions.importing import portable
from rules.model import invariants, limits
from rules.model.base import Frozen
from rules.model.events import Entry, SeatChanged, events_in
from rules.model.phrases import _
from rules.model.state import Game, Player
from rules.model.text import Name, Text

Model = TypeVar("Model", bound=Frozen)

_LARGEST_GAME = 3_000_000
_LARGEST_ENTRY = 250_000
_LARGEST_COUNTER = 10**8
_LARGEST_SESSION = 10**5
_PLAYER_IDS = re.compile(r'"(?:by|player|narrator|former)":(\d+)')


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise BadFile(
            _(
                "It is {size:.1f} MB, and the limit is {limit} MB, so gzip it.",
                size=size / 2**20,
                limit=LARGEST_FILE // 2**20,
            )
        )


def parse_export(upload: Path, keep: Callable[[Entry], object]) -> Game:
    """Return the game, with nobody seated and nothing open, and hand each entry to `keep`.

    Its keys may come in any order, so the history is held against the game only at the end.
    """
    envelope: dict[str, object] = {}
    history = _History(keep)
    with tokens_of(upload) as tokens:
        if next(tokens)[0] != "start_map":
            raise _not_an_export()
        for key, first in members(tokens):
            if key == "history" and first[0] == "start_array":
                for number, start in enumerate(items(tokens)):
                    history.read(start, tokens, f"history[{number}]")
                envelope[key] = []
            else:
                envelope[key] = value_from(first, tokens, key[:40], _LARGEST_GAME)
                _check_envelope(envelope, is_whole=False)
        next(tokens, None)  # The parser refuses anything after the end.
    _check_envelope(envelope, is_whole=True)
    convert_game(envelope["game"])
    game = _checked_game(portable(_model(Game, envelope["game"], "game")))
    history.check_against(game)
    return history.with_every_seat(game)


@dataclass
class _History:
    keep: Callable[[Entry], object]
    last_step: int = 0
    last_session: int = 1
    last_player: int = 0
    seats: LRUCache[int, Name] = field(default_factory=lambda: LRUCache(4 * limits.UNCLAIMED))

    def read(self, first: Token, tokens: Iterator[Token], where: str) -> None:
        convert_entry(value := value_from(first, tokens, where, _LARGEST_ENTRY))
        self._check(entry := _model(Entry, value, where), where)
        self.last_step, self.last_session = entry.step, max(self.last_session, entry.session)
        self.last_player = max(self.last_player, _last_player_in(entry))
        # Nobody wrote a companion's name, and nobody may claim its seat.
        self.seats.update({e.player: e.name for e in events_in([entry], SeatChanged) if e.name.by})
        self.keep(entry)

    def with_every_seat(self, game: Game) -> Game:
        """Add claimable seats for past players who left with no character, since they wrote too."""
        known = {player.id for player in game.unclaimed} | {s.former for s in game.successions}
        seats = [
            Player(id=player, name=name)
            for player, name in sorted(self.seats.items())
            if player and player not in known and Name.maybe(name.text, name.by) == name
        ]
        room = max(limits.UNCLAIMED - len(game.unclaimed), 0)
        return game.but(unclaimed=(*seats[len(seats) - min(room, len(seats)) :], *game.unclaimed))

    def _check(self, entry: Entry, where: str) -> None:
        if entry.step <= self.last_step or entry.session < 1:
            raise BadFile(_("The part “{path}” is out of order.", path=where))
        if len(entry.events) > limits.EVENTS:
            raise BadFile(
                _(
                    "The part “{path}” has more than the {limit} events that a step can.",
                    path=where,
                    limit=limits.EVENTS,
                )
            )

    def check_against(self, game: Game) -> None:
        # A session whose beginning was undone leaves entries one session ahead of the game.
        if self.last_step > game.step or self.last_session > game.session + 1:
            raise BadFile(_("Its history is out of order: it goes on past its game."))
        # An id that is yet to be given out would make a newcomer the author of another's words.
        if max(self.last_player, _last_player_in(game)) > game.last_player:
            raise BadFile(_("It names a player who never existed."))


def _not_an_export() -> BadFile:
    return BadFile(_("It is not a Poolaris export."))


def _check_envelope(envelope: dict[str, object], *, is_whole: bool) -> None:
    kind = envelope.get("format", None if is_whole else KIND)
    version = envelope.get("version", None if is_whole else VERSION)
    expected = Export.model_fields.keys()
    if kind != KIND or ("format" not in envelope and envelope.keys() - expected):
        raise _not_an_export()
    if type(version) is int and version > VERSION:
        raise BadFile(_("It is from a newer Poolaris, so ask this bot’s host to upgrade."))
    if type(version) is not int or version < 1:
        raise BadFile(_("It has no valid version."))
    is_lacking = is_whole and (envelope.keys() != expected or envelope["history"] != [])
    if is_lacking or envelope.keys() - expected:
        raise BadFile(_("It must hold format, version, game and a history list, and nothing else."))


def _model(kind: type[Model], value: object, where: str) -> Model:
    try:
        return kind.model_validate_json(json.dumps(value, ensure_ascii=False), strict=True)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        path = ".".join([where, *map(str, fault["loc"])])
        reason = _("It holds a control character") if "pattern" in fault["type"] else fault["msg"]
        raise BadFile(
            _("{path} is not valid ({cause}).", path=path[:120], cause=reason[:120])
        ) from None


def _checked_game(game: Game) -> Game:
    try:
        invariants.check(game)
    except invariants.BrokenGame as fault:
        raise BadFile(_("Its game breaks the rules ({cause}).", cause=_(str(fault)))) from None
    counters = [game.step, game.last_id, game.last_player, *vars(game.tally).values()]
    counters += [nemesis.calls for nemesis in game.nemeses]
    if max(counters) > _LARGEST_COUNTER or game.session > _LARGEST_SESSION:
        raise BadFile(_("Its game’s counters are too large."))
    if any(t.text and not _is_as_written(t) for t in texts_in(game)):
        raise BadFile(_("Its game has a text that is blank, or has spaces around it."))
    return game


def _is_as_written(text: Text) -> bool:
    written = type(text).maybe(text.text, text.by)
    return written is not None and written.text == text.text


def _last_player_in(model: Frozen) -> int:
    return max(map(int, _PLAYER_IDS.findall(model.model_dump_json())), default=0)
