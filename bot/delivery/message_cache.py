"""Loading and saving games' live messages. They stay in memory until all that is owed is stored."""

import asyncio
import logging
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from weakref import WeakValueDictionary

from cachetools import LRUCache, TTLCache

from bot.cards.live import LiveCard
from bot.cards.result.card import ResultCard
from bot.cards.story.endings import EndingCard, cards_written_on
from bot.cards.subjects import card_at
from bot.delivery.live_messages import TOKEN_LIFE, UNKNOWN, GameMessages, LiveMessage, Token
from bot.storage.files import StorageError
from bot.storage.live_messages import Behind, LiveMessageRows, StoredMessage
from rules.engine import CACHED_GAMES
from rules.model.base import find
from rules.model.events import Noted, Rolled, events_in
from rules.store import Outcome

log = logging.getLogger(__name__)

_GAMES_WITH_TOKENS = 20_000


class MessageCache:
    def __init__(self, rows: LiveMessageRows) -> None:
        self._rows = rows
        self._in_memory: WeakValueDictionary[int, GameMessages] = WeakValueDictionary()
        self._recent: LRUCache[int, GameMessages] = LRUCache(CACHED_GAMES)
        self._tokens: TTLCache[int, dict[int, Token]] = TTLCache(
            _GAMES_WITH_TOKENS, TOKEN_LIFE.total_seconds()
        )
        """By game and message. They are never stored, so they outlast a game's eviction here."""
        self._unsettled: dict[int, GameMessages] = {}
        self._saved: set[int] = set()
        """The unsettled games that have not changed since they were last settled."""
        self._inherited: dict[int, tuple[int, Behind]] = {}
        """The games that an earlier process left owed edits, until they are loaded."""

    async def open(self) -> None:
        self._inherited = {game: (server, how) for game, server, how in await self._rows.behind()}

    def owed(self, now: datetime) -> Iterator[tuple[int, int]]:
        """Each game that may be owed an edit or a save, with its server."""
        for game_id, messages in self._unsettled.items():
            if not (game_id in self._saved and messages.is_resting(now)):
                yield game_id, messages.server
        yield from ((game_id, server) for game_id, (server, _how) in self._inherited.items())

    async def of(self, game_id: int) -> GameMessages:
        """A game's live messages, loaded if need be. A caller that changes them calls `keep`."""
        if (messages := self._in_memory.get(game_id)) is None:
            server, step, moved_at, stored = await self._rows.of(game_id)
            if (messages := self._in_memory.get(game_id)) is None:
                by_id = {message.id: message for message in _loaded(stored)}
                for message_id, token in self._tokens.get(game_id, {}).items():
                    if message := by_id.get(message_id):
                        message.token = token
                messages = GameMessages(game_id, server, step, moved_at, by_id)
                self._in_memory[game_id] = messages
                if inherited := self._inherited.pop(game_id, None):
                    self.keep(messages)
                    for message in by_id.values() if inherited[1] is Behind.ANY else ():
                        message.fall_behind(shows_anything=True)
        self._recent[game_id] = messages
        return messages

    def keep(self, messages: GameMessages) -> None:
        self._unsettled[messages.game_id] = messages
        self._saved.discard(messages.game_id)

    async def after_step(self, outcome: Outcome) -> GameMessages:
        messages = await self.of(outcome.table.id)
        if outcome.table.home != outcome.before.home:
            messages.note_move((await self._rows.of(outcome.table.id)).moved_at)
        messages.note_step(outcome)
        self.keep(messages)
        for number in dict.fromkeys(_past_changed(outcome) + _recalled(outcome, messages)):
            with suppress(StorageError):
                for message in _loaded(await self._rows.archived(messages.game_id, number)):
                    if not isinstance(message.card, EndingCard):
                        messages.add(message)
                        self.keep(messages)
        for card in cards_written_on(outcome.entry):
            await self.put_behind(messages, card)
        return messages

    async def knows(self, game_id: int, card: LiveCard, message_id: int) -> bool:
        """Whether this message of a card is followed, or was left as history."""
        if message_id in (await self.of(game_id)).by_id:
            return True
        return any(m.id == message_id for m in await self._rows.archived(game_id, card.number))

    async def put_behind(self, messages: GameMessages, card: LiveCard) -> None:
        """Put a card's messages behind, including any that had been left as history."""
        copies = [message for message in messages.by_id.values() if message.card == card]
        with suppress(StorageError):
            copies += _loaded(await self._rows.archived(messages.game_id, card.number))
        for message in copies:
            if message.card == card:
                messages.add(message).fall_behind()
                self.keep(messages)

    async def doubt_quotations(self, games: Iterable[int]) -> None:
        """Put these games' cards that quote other tables behind, for the next tick to edit."""
        for game_id in games:
            messages = await self.of(game_id)
            self.keep(messages)
            for message in messages.by_id.values():
                if message.card.reads_the_gallery:
                    message.fall_behind(shows_anything=True)

    async def save(self, messages: GameMessages) -> None:
        tokens = {m.id: m.token for m in messages.by_id.values() if m.token}
        self._tokens[messages.game_id] = tokens
        stored = [
            StoredMessage(str(m.card), m.channel, m.id, m.is_owed, m.shown == UNKNOWN, m.pinged)
            for m in messages.by_id.values()
        ]
        try:
            await self._rows.save(messages.game_id, messages.step, stored)
        except StorageError:
            log.warning("the messages of a game's cards were not saved", exc_info=True)
            self.keep(messages)

    async def settle(self, messages: GameMessages) -> None:
        """Store exactly what is owed, so that the next start repeats no edit."""
        await self._forget_closed(messages)
        past: list[StoredMessage] = []
        if any(message.is_owed for message in messages.by_id.values()):
            self._saved.add(messages.game_id)
        else:
            self._saved.discard(messages.game_id)
            self._unsettled.pop(messages.game_id, None)
            with suppress(StorageError):
                past = await self._rows.past_behind(messages.game_id)
            for message in _loaded(past):
                messages.add(message)
                self.keep(messages)
        await self.save(messages)
        if past:
            with suppress(StorageError):
                await self._rows.unarchive(messages.game_id, past)

    async def _forget_closed(self, messages: GameMessages) -> None:
        """Archive those that stay as history first, so that a step meanwhile still finds them."""
        closed = messages.closed()
        history = [m for m in closed if m.card.is_lasting and messages.live(m.card) is m]
        doubled = set()
        if history:
            rows = [(m.card.number, str(m.card), m.channel, m.id) for m in history]
            with suppress(StorageError):
                for copy in _loaded(await self._rows.archive(messages.game_id, rows)):
                    if messages.add(copy) is copy:  # The older of the two must yet give way.
                        doubled.add(copy.card)
        for message in set(closed).intersection(messages.closed()):
            if message.card not in doubled:
                messages.forget(message)

    async def settle_all(self) -> None:
        await asyncio.gather(*map(self.settle, list(self._unsettled.values())))


def _loaded(stored: Iterable[StoredMessage]) -> Iterator[LiveMessage]:
    for address, channel, message_id, is_behind, is_unknown, pinged in stored:
        if card := card_at(address):
            shown = UNKNOWN if is_behind or is_unknown else None
            yield LiveMessage(card, channel, message_id, tuple(pinged), shown, is_behind)


def _recalled(outcome: Outcome, messages: GameMessages) -> list[int]:
    """The past results that the game holds again. Their cards may have closed with no edit."""
    expired = (result.id for result in outcome.game.results if result.has_expired)
    return [number for number in expired if messages.live(ResultCard(number)) is None]


def _past_changed(outcome: Outcome) -> list[int]:
    """The results, moments and scenes that are written late, or that an undo brings back."""
    was, now = outcome.before.game, outcome.game
    openings = [noted.scene for noted in events_in([outcome.entry], Noted) if noted.scene]
    scenes = openings + [
        s.id for s in now.scenes if s.id <= was.last_id and not find(was.scenes, s.id)
    ]
    if now.results is was.results and now.moments is was.moments:
        return scenes
    current = {result.id for result in was.results if not result.has_expired}
    current |= {event.roll.id for event in outcome.entry.events if isinstance(event, Rolled)}
    results = (result for result in now.results if result not in was.results)
    moments = (m for m in now.moments if m not in was.moments and m.id <= was.last_id)
    return scenes + [each.id for each in (*results, *moments) if each.id not in current]
