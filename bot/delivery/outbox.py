"""Sending what steps owe. An interaction's reply is the fast path, and the rest is retried.

A row is removed once its message is posted, so a crash may repeat a card but never loses one.
"""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from cachetools import LRUCache

from bot.cards.live import LiveCard
from bot.cards.nemesis.news import NewsCard
from bot.cards.subjects import card_at
from bot.cards.table.moving import ForwardingCard
from bot.delivery.backoff import Backoff, backing_off, is_due
from bot.delivery.looks import readable_table
from bot.delivery.owed_messages import as_owed, card_from_json
from bot.delivery.poster import Poster
from bot.discord_api.reply import MOST_FOLLOW_UPS, Reply
from bot.discord_api.requests import UNKNOWN_CHANNEL, NotPermitted, NotThere, RequestFailed
from bot.locales import in_language_of
from bot.storage.files import StorageError
from bot.storage.outbox import OutboxRows, Owed
from bot.ui.card import Card
from rules.engine import Clock, Engine
from rules.store import Table

log = logging.getLogger(__name__)

_BAD_REQUEST = 400


class _Waiting(NamedTuple):
    server: int
    backoff: Backoff | None = None

    def renewed(self) -> "_Waiting":
        """Restart the retries if they had been given up, as a step or a press does."""
        return _Waiting(self.server) if self.backoff and self.backoff.is_given_up else self


class Outbox:
    def __init__(self, rows: OutboxRows, engine: Engine, poster: Poster, clock: Clock) -> None:
        self._rows = rows
        self._engine = engine
        self._poster = poster
        self._clock = clock
        self._waiting: dict[int, _Waiting] = {}
        """The games with rows that a first attempt has left over."""
        self._sending: set[int] = set()
        self._sent: LRUCache[int, bool] = LRUCache(10_000)
        """Rows recently posted, so that one read early or not removed is not posted again."""

    async def open(self) -> None:
        self._waiting = {game: _Waiting(at) for game, at in (await self._rows.games()).items()}

    def due(self) -> Iterator[tuple[int, int]]:
        """Each game that is due another attempt, with its server."""
        now = self._clock()
        return ((game, w.server) for game, w in self._waiting.items() if is_due(w.backoff, now))

    async def send_step(self, table: Table, reply: Reply | None) -> list[Owed]:
        """Send what the step that left this table owes, and return what that was."""
        owed: list[Owed] = []
        with self._waiting_after_a_fault(table.id, afresh := _Waiting(table.home.server)):
            owed = [each for each in await self._rows.of(table.id) if each.step == table.game.step]
            if reply and len(owed) > reply.room:
                owed.sort(key=lambda each: each.is_reminder)
            if failure := await self._send_all(table, owed, reply):
                self._wait(table, self._waiting.get(table.id, afresh).renewed().backoff, failure)
        return owed

    async def retry(self, game_id: int, reply: Reply | None = None) -> None:
        """Send what is left over. A reply takes a few messages at a time."""
        if (waiting := self._waiting.pop(game_id, None)) is None:
            return
        waiting = waiting.renewed() if reply else waiting
        with self._waiting_after_a_fault(game_id, waiting):
            if (table := await readable_table(self._engine, game_id)) is None:
                return
            chosen = owed = await self._rows.of(game_id)
            if reply:
                here = [each for each in owed if _may_carry(reply, table, each)]
                chosen = here[: max(MOST_FOLLOW_UPS - reply.follow_ups, 0)]
            if failure := await self._send_all(table, chosen, reply):
                self._wait(table, waiting.backoff, failure)
            elif len(chosen) < len(owed):
                self._waiting.setdefault(game_id, waiting)

    def waits_for_a_press(self, game_id: int) -> bool:
        waiting = self._waiting.get(game_id)
        return bool(waiting and waiting.backoff and waiting.backoff.is_given_up)

    async def left_for(self, table: Table, reply: Reply) -> int:
        """How many messages wait that this reply could carry."""
        if table.id not in self._waiting and reply.room > 1:
            return 0  # Any rows are those of another step, whose own reply is about to send them.
        return sum(_may_carry(reply, table, each) for each in await self._rows.of(table.id))

    async def owe(self, table: Table, card: LiveCard, channel: int) -> None:
        """Queue a card whose message has been deleted, and which could not be posted again."""
        await self._rows.add(table.id, table.game.step, as_owed(card, channel))
        self._waiting.setdefault(table.id, _Waiting(table.home.server))

    async def owe_next_press(self, table: Table, card: Card | LiveCard, channel: int) -> None:
        """Queue a card that was asked for, and that the reply had no room for."""
        await self._rows.add(table.id, table.game.step, as_owed(card, channel))
        self._wait(table, None, NotThere())

    async def note_posted(self, table: Table, card: LiveCard) -> None:
        """A live card that was posted some other way is owed no longer."""
        if table.id in self._waiting:
            with suppress(StorageError):
                await self._rows.remove_card(table.id, str(card), table.game.step)

    @contextmanager
    def _waiting_after_a_fault(self, game_id: int, waiting: _Waiting) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self._waiting.setdefault(game_id, waiting)
            raise

    def _wait(self, table: Table, earlier: Backoff | None, failure: RequestFailed) -> None:
        backoff = backing_off(earlier, failure, self._clock())
        if backoff.is_given_up and not isinstance(failure, NotThere):
            log.warning("messages wait for their game's next press", extra=_facts(table, failure))
        self._waiting[table.id] = _Waiting(table.home.server, backoff)

    async def _send_all(
        self, table: Table, owed: Sequence[Owed], reply: Reply | None
    ) -> RequestFailed | None:
        """Send rows in order, and return the last failure. One holds up the rest in its channel.

        A ping that would have to wait for the next interaction is dropped.
        """
        claimed = {each.id: each for each in owed if each.id not in self._sending}
        failures: dict[int, RequestFailed] = {}
        self._sending.update(claimed)
        try:
            for each in claimed.values():
                failure = failures.get(each.channel)
                try:
                    if failure is None:
                        await self._send(table, each, reply)
                except RequestFailed as failed:
                    failure = failed
                if each.is_reminder and isinstance(failure, NotPermitted):
                    await self._rows.remove(each)
                elif failure:
                    failures[each.channel] = failure
        finally:
            self._sending.difference_update(claimed)
        return next(reversed(failures.values()), None)

    async def _send(self, table: Table, owed: Owed, reply: Reply | None) -> None:
        if (now := await readable_table(self._engine, table.id)) and now.home != table.home:
            raise RequestFailed  # The move has given its row another channel.
        if now and owed.id not in self._sent:
            try:
                with in_language_of(now.game):
                    await self._post(now, owed, reply)
            except RequestFailed as failure:
                if failure.code != UNKNOWN_CHANNEL and failure.status != _BAD_REQUEST:
                    raise
                log.warning("gave up on a message", extra=_facts(table, failure))
            self._sent[owed.id] = True
        await self._rows.remove(owed)

    async def _post(self, table: Table, owed: Owed, reply: Reply | None) -> None:
        """Post a row in its own place or, if that is gone or shut, in the game's channel."""
        card = card_at(owed.address) if owed.address else card_from_json(owed.body or "")
        try:
            if isinstance(card, Card):
                await self._poster.post(table, card, owed.channel, reply, owed)
            elif card:
                await self._poster.post_live(table.id, card, owed.channel, reply, owed)
        except RequestFailed as failure:
            is_shut = failure.is_refusal or isinstance(failure, NotPermitted)
            if is_shut and isinstance(card, NewsCard):
                log.warning("gave up on a villain’s news", extra=_facts(table, failure))
                return
            if (
                not is_shut
                or owed.channel == table.home.channel
                or isinstance(card, ForwardingCard)
            ):
                raise
            await self._post(table, owed._replace(channel=table.home.channel), reply)


def _may_carry(reply: Reply, table: Table, owed: Owed) -> bool:
    """Whether a reply may send this row: its own place's, or in the game's channel a thread's."""
    here, is_forwarding = reply.place.id, isinstance(card_at(owed.address or ""), ForwardingCard)
    return here == owed.channel or (here == table.home.channel and not is_forwarding)


def _facts(table: Table, failure: RequestFailed) -> dict[str, object]:
    return {"facts": {"game": table.id, "status": failure.status, "code": failure.code}}
