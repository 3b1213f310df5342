"""Bringing one message up to date.

A message takes one edit at a time, drawn from the latest state as it is sent. So however steps and
replies overtake each other, edits merge, and the card that stays on screen is the true one.
"""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial

import discord

from bot.cards.live import LiveCard
from bot.cards.pings import with_mentions
from bot.discord_api.channels import Channels
from bot.discord_api.components import message_fields
from bot.discord_api.images import Images
from bot.discord_api.requests import RequestFailed, Route, TimedOut, request, request_or_abandon
from bot.interactions.boards import UNKNOWN, Board, Copy
from bot.interactions.reply import Reply
from bot.jobs.runner import Jobs
from bot.locales import in_language_of
from bot.storage import look_ups
from bot.storage.unreadable import UnreadableGame
from bot.ui.card import Card
from bot.ui.markup import link
from bot.ui.paging import page
from rules.engine import Clock, Engine
from rules.model.phrases import _
from rules.model.refusals import NoGame
from rules.store import Table

log = logging.getLogger(__name__)

_GONE = (10003, 10008)  # Unknown Channel, Unknown Message
_MOST_LATE_EDITS = 2
_TIME_TO_CAST = timedelta(minutes=1)
"""An edit that has waited for a deadline also waits for the cast that usually follows."""
_LONGEST_BACKOFF = timedelta(hours=1)
_GIVEN_UP_AFTER = timedelta(days=7)

Write = Callable[[Card], Awaitable[object]]


class Editor:
    def __init__(
        self, engine: Engine, jobs: Jobs, channels: Channels, images: Images, clock: Clock
    ) -> None:
        self._engine = engine
        self._jobs = jobs
        self._channels = channels
        self._images = images
        self._clock = clock

    async def table(self, game_id: int) -> Table | None:
        with suppress(NoGame, UnreadableGame):
            return await self._engine.table(game_id)
        return None

    async def look(self, board: Board, card: LiveCard, last_look: Card | None = None) -> Card:
        """A card as it should look now, open or closed."""
        game_id = board.game_id
        if (table := await self.table(game_id)) is None:
            return last_look or card.closed(None, [])
        if known := board.draw(card, table) or last_look:
            return known
        about = partial(look_ups.about_roll, game_id=game_id, roll=card.number)
        return card.closed(table, await self._jobs.look_up(about) if card.is_lasting else [])

    async def answer_with(self, board: Board, copy: Copy, reply: Reply) -> None:
        """Edit the copy that was pressed, as that interaction's own answer."""
        with suppress(RequestFailed):
            async with copy.lock:
                await self._write(board, copy, partial(reply.update, game_id=board.game_id))

    async def refresh(self, board: Board, copy: Copy, via: discord.Interaction | None) -> bool:
        """Edit a copy if it is behind. Return False if that failed, and is left for later."""
        if copy.token and self._clock() < copy.token[1]:
            through_token = partial(self._through_token, board.game_id, copy.token[0], copy.message)
            with suppress(RequestFailed):
                await self._in_turn(board, copy, through_token, paced=False)
                return True
        copy.token = None
        try:
            await self._through_channel(board, copy, via)
        except RequestFailed as failure:
            self._note_failure(board, copy, failure)
            return False
        return True

    async def _through_token(
        self, game_id: int, webhook: discord.Webhook, message: int, card: Card
    ) -> None:
        await self._images.send(
            card,
            lambda shown: request(
                webhook.edit_message(message, **message_fields(shown, game_id)),
                Route.EDIT_ANSWER,
                card.kind,
            ),
        )

    async def _through_channel(
        self, board: Board, copy: Copy, via: discord.Interaction | None
    ) -> None:
        if (table := await self.table(board.game_id) or board.deleted) is None:
            copy.is_behind, copy.is_closed = False, True
            return
        if not copy.lock.locked() and await self._next_look(board, copy) is None:
            return
        if self._may_wait(board, copy, table):
            return
        if len(copy.late_edits) >= _MOST_LATE_EDITS:
            raise RequestFailed
        message = self._channels.reach(table.home, copy.channel, via).get_partial_message(
            copy.message
        )

        def send(shown: Card) -> Awaitable[object]:
            return request_or_abandon(
                message.edit(**message_fields(shown, table.id)), Route.EDIT, copy.card.kind
            )

        await self._in_turn(board, copy, partial(self._images.send, send=send), paced=True)

    def _may_wait(self, board: Board, copy: Copy, table: Table) -> bool:
        """A copy that is only a little behind can merge its edit with a later one."""
        if copy.shown == UNKNOWN or board.deleted or board.live(copy.card) is not copy:
            return False
        until, now = copy.card.may_wait_until(table.game), self._clock()
        if until and now < until and copy.put_off_until is None:
            copy.put_off_until = until + _TIME_TO_CAST
        return until is not None and now < (copy.put_off_until or now)

    async def _in_turn(self, board: Board, copy: Copy, write: Write, *, paced: bool) -> None:
        """An edit that is already waiting will show this change too, so no second one joins it."""
        if copy.has_an_edit_waiting:
            return
        copy.has_an_edit_waiting = True
        try:
            if paced:
                await self._channels.take_turn()
            await copy.lock.acquire()
        finally:
            copy.has_an_edit_waiting = False
        try:
            await self._write(board, copy, write)
        finally:
            copy.lock.release()

    async def _write(self, board: Board, copy: Copy, write: Write) -> None:
        if (look := await self._next_look(board, copy)) is None:
            return
        # A step that is taken from here on marks the copy again, and the next edit shows it.
        copy.is_behind, shown, copy.shown = False, copy.shown, UNKNOWN
        try:
            table = await self.table(board.game_id) if copy.called else None
            await write(with_mentions(look, table, copy.called))
        except BaseException as failure:
            copy.is_behind = True
            if isinstance(failure, TimedOut):
                copy.late_edits += (failure,)
            elif isinstance(failure, RequestFailed) and failure.is_refusal:
                copy.shown = shown
            raise
        copy.shown, copy.failing_since, copy.retry_at = look.fingerprint, None, None
        copy.put_off_until = None

    async def _next_look(self, board: Board, copy: Copy) -> Card | None:
        """What a copy must be edited to, or None if it shows that already."""
        if not copy.is_behind:
            return None
        table = await self.table(board.game_id)
        if (spoken_at := table or board.deleted) is None:
            return await self._look_now(board, copy, None)
        with in_language_of(spoken_at.game):
            return await self._look_now(board, copy, table)

    async def _look_now(self, board: Board, copy: Copy, table: Table | None) -> Card | None:
        live = board.live(copy.card)
        is_open = table is not None and copy.card.is_open(table.game)
        last_move = table.game.removal if table else None
        copy.is_left_behind = last_move is not None and copy.message < last_move.since
        if table and copy.is_left_behind and await self._has_changed_since(table, copy.card):
            look = copy.card.forwarded(table)
        elif table and copy.is_left_behind and live is copy:
            look = page(copy.card.left_behind(table, await self.look(board, copy.card)), 1)
        elif table and is_open and live and live is not copy:
            onward = link(_("This card has moved"), table.home.server, live.channel, live.message)
            look = page(copy.card.moved(table, onward), 1)
        else:
            look = page(await self.look(board, copy.card, copy.last_look), 1)
        copy.is_closed = not is_open or live is not copy or copy.is_left_behind
        copy.is_behind = look.fingerprint != copy.shown
        copy.put_off_until = copy.put_off_until if copy.is_behind else None
        return look if copy.is_behind else None

    async def _has_changed_since(self, table: Table, card: LiveCard) -> bool:
        """What is told after a move is not for those who see only the old place."""
        ask = partial(look_ups.has_changed_since_a_move, game_id=table.id, roll=card.number)
        return card.is_lasting and await self._jobs.look_up(ask)

    def _note_failure(self, board: Board, copy: Copy, failure: RequestFailed) -> None:
        now = self._clock()
        failing_for = now - (copy.failing_since or now)
        copy.failing_since = now - failing_for
        if failure.code in _GONE:
            board.copies.pop(copy.message, None)
        elif failing_for > _GIVEN_UP_AFTER:
            log.warning(
                "gave up on a card that cannot be edited", extra={"facts": {"card": copy.card.kind}}
            )
            copy.is_behind, copy.shown, copy.failing_since = False, UNKNOWN, None
        elif failure.is_refusal:
            copy.retry_at = now + min(failing_for, _LONGEST_BACKOFF)
