"""Bringing live messages up to date.

A message takes one edit at a time, drawn from the latest state as it is sent. So however steps and
replies overtake each other, edits merge, and the card that stays on screen is the true one.
"""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import nullcontext, suppress
from functools import partial
from typing import NamedTuple

from bot.cards.pings import with_mentions
from bot.delivery.backoff import is_due
from bot.delivery.live_messages import GameMessages, LiveMessage
from bot.delivery.looks import Looks, readable_table
from bot.discord_api.channels import Channels
from bot.discord_api.fair_queue import Priority
from bot.discord_api.reply import Reply
from bot.discord_api.requests import UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, NotThere, RequestFailed
from bot.locales import in_language_of
from bot.ui.card import Card
from rules.engine import Clock, Engine

log = logging.getLogger(__name__)

_EDITS_A_TICK = 20


class Way(NamedTuple):
    """One way to reach a message: a press on it, the token that posted it, or its channel."""

    edit: Callable[[Card], Awaitable[object]]
    delete: Callable[[], Awaitable[object]] | None = None


class Editor:
    def __init__(self, engine: Engine, looks: Looks, channels: Channels, clock: Clock) -> None:
        self._engine = engine
        self._looks = looks
        self._channels = channels
        self._clock = clock

    async def answer_with(self, messages: GameMessages, pressed: LiveMessage, reply: Reply) -> None:
        """Edit the message that was pressed, as that interaction's own answer."""
        with suppress(RequestFailed):
            await self._write(messages, pressed, Way(reply.update))

    async def edit_all(self, messages: GameMessages, reply: Reply | None) -> None:
        """Edit every message that is behind, one by one, since Discord limits a channel's edits."""
        for message in messages.behind():
            await self.edit(messages, message, reply, Priority.OLD_CARD)

    async def edit_some(self, messages: GameMessages) -> None:
        """Make one tick's share of the owed edits, so that a backlog holds up no other game."""
        now = self._clock()
        due = [each for each in messages.behind() if is_due(each.backoff, now)]
        for message in due[:_EDITS_A_TICK]:
            await self.edit(messages, message, None, Priority.OLD_CARD)

    async def edit(
        self, messages: GameMessages, message: LiveMessage, reply: Reply | None, priority: Priority
    ) -> bool:
        """Edit a message if it is behind. Return False if that failed, and is left for later."""
        if not message.is_behind or message.edits_queued:  # A queued edit will show this too.
            return True
        # An interaction may bring a permission that was missing, but does not undo a refusal.
        is_prompted = reply and not (message.backoff and message.backoff.was_refused)
        if not (is_prompted or is_due(message.backoff, self._clock())):
            return False
        for way in self._uncounted_ways(messages, message, reply):
            with suppress(RequestFailed):
                await self._write(messages, message, way)
                return True
        message.drop_token()
        try:
            await self._through_channel(messages, message, reply, priority)
        except RequestFailed as failure:
            is_given_up = messages.note_failure(message, failure, self._clock())
            if is_given_up and not isinstance(failure, NotThere):
                facts = {"card": message.card.kind}
                log.warning("gave up on a card that cannot be edited", extra={"facts": facts})
            return False
        return True

    def _uncounted_ways(
        self, messages: GameMessages, message: LiveMessage, reply: Reply | None
    ) -> Iterator[Way]:
        """The ways to edit through an interaction's token, which need no permission or turn."""
        pressed = reply and reply.interaction.message
        if reply and pressed and pressed.id == message.id and reply.may_follow_up:
            yield Way(reply.update)
        if (token := message.token) and self._clock() < token.expires_at:
            yield Way(
                partial(self._channels.edit_by_token, token.webhook, message.id, messages.game_id),
                partial(
                    self._channels.delete_by_token, token.webhook, message.id, message.card.kind
                ),
            )

    async def _through_channel(
        self, messages: GameMessages, message: LiveMessage, reply: Reply | None, priority: Priority
    ) -> None:
        table = await readable_table(self._engine, messages.game_id)
        if (last_known := table or messages.deleted) is None:
            messages.forget(message)
            return
        is_live = messages.live(message.card) is message and not messages.is_left_behind(message)
        until = message.card.may_wait_until(table.game) if table and is_live else None
        if (is_live and message.stay()) or message.put_off(until, self._clock()):
            return
        if not message.lock.locked() and await self._next_look(messages, message) is None:
            return
        place = self._channels.place(last_known.home, message.channel, reply)
        way = Way(
            partial(self._channels.edit, place, message.id, messages.game_id),
            partial(self._channels.delete, place, message.id, message.card.kind),
        )
        await message.wait_for(self._channels.turn(place, priority))
        await self._write(messages, message, way)

    async def _write(self, messages: GameMessages, message: LiveMessage, way: Way) -> None:
        await message.wait_for(message.lock.acquire())
        try:
            if look := await self._next_look(messages, message):
                with message.being_edited_to(look):
                    if message.is_to_be_deleted and await _deleted(way):
                        messages.forget(message)
                    else:
                        await way.edit(look)
        finally:
            message.lock.release()

    async def _next_look(self, messages: GameMessages, message: LiveMessage) -> Card | None:
        """What a message must be edited to, or None if it shows that already."""
        while message.is_behind:
            step, table = messages.step, await readable_table(self._engine, messages.game_id)
            last_known, live = table or messages.deleted, messages.live(message.card)
            with in_language_of(last_known.game) if last_known else nullcontext():
                look, is_closed = await self._looks.of_message(messages, table, message)
            # A step or a newer copy may have come while the journal was being read.
            if messages.step == step and messages.live(message.card) is live:
                look = with_mentions(look, table, message.pinged)
                game = last_known.game if last_known else None
                return look if message.compare(look, game, is_closed=is_closed) else None
        return None


async def _deleted(way: Way) -> bool:
    """Try to delete a message. False means that it must be edited instead. Outages raise."""
    if way.delete is None:
        return False
    try:
        await way.delete()
    except RequestFailed as failure:
        if not failure.is_refusal:
            raise
        return failure.code in (UNKNOWN_CHANNEL, UNKNOWN_MESSAGE)
    return True
