"""The answers to one interaction. Discord wants the first within three seconds."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

import discord
from discord import InteractionResponseType

from bot.cards.refusal import answered_in_private_card, done_card
from bot.discord_api.components import files_of, message_fields, only_mentioning
from bot.discord_api.images import Images
from bot.discord_api.lateness import Lateness
from bot.discord_api.modals import modal_of
from bot.discord_api.places import Place, place_of
from bot.discord_api.requests import FILE_TIMEOUT, Answer, RequestFailed, Route, TimedOut, request
from bot.timing import Timing
from bot.ui.card import Card
from bot.ui.controls import Press
from bot.ui.form import Form
from bot.ui.paging import page, to_send
from rules.model.phrases import _
from rules.model.refusals import NotAllowed

MOST_FOLLOW_UPS = 5
"""The most follow-ups that Discord allows an app that is installed only on an account."""

_EXPIRED, _ALREADY_ANSWERED = 10062, 40060
_UPDATES = (InteractionResponseType.message_update, InteractionResponseType.deferred_message_update)


class TooLate(Exception):
    """Discord has told the player that their interaction failed, so it must not happen now."""


class Reply:
    """Chooses between a first answer, an edit and a follow-up, and defers when time runs short.

    `send`, `update`, `open` and `defer` raise `RequestFailed` if Discord does not take the
    request, and `has_failed` then holds until a later one speaks.
    """

    def __init__(
        self, interaction: discord.Interaction, images: Images, lateness: Lateness, timing: Timing
    ) -> None:
        self.interaction = interaction
        self.game_id = 0
        """The game that the controls of these answers belong to."""
        self.has_spoken = False
        self.has_failed = False
        self.follow_ups = 0
        self.may_use_last_follow_up = False
        """The last follow-up is reserved, until the end, for what would not otherwise fit."""
        self.is_forced_private = False
        """Whether Discord has shown a public answer to this person alone."""
        self.must_update = False
        """Whether the pressed card is out of date, and only this interaction will edit it."""
        self._response = interaction.response
        self._images = images
        self._lateness = lateness
        self._timeout = timing.timeout
        self._sent_at = interaction.created_at.timestamp()
        self._offset_on_arrival = lateness.offset_of(self._sent_at)
        self._is_replayed = bool(lateness.shards_resuming)
        self._speaking = asyncio.Lock()
        self._timer = asyncio.get_running_loop().call_later(timing.defer_after, self._defer_soon)
        self._deferring: asyncio.Task[None] | None = None
        self._thinking_privately: bool | None = None
        self._shows_a_choice = "values" in (interaction.data or {})
        self._was_refused = False
        self._is_acknowledgement_spent = False
        """Whether a refused first answer counted as the acknowledgement all the same."""
        self._has_expired = False

    @cached_property
    def place(self) -> Place:
        return place_of(self.interaction)

    @property
    def room(self) -> float:
        """How many more new messages it can send."""
        if not self.place.is_reply_only:
            return math.inf
        is_first = not self._is_answered or self._thinking_privately is not None
        return is_first + MOST_FOLLOW_UPS - self.follow_ups - (not self.may_use_last_follow_up)

    @property
    def room_for_a_file(self) -> int:
        return self.interaction.filesize_limit * 98 // 100  # The card travels with it.

    @property
    def is_on_private_message(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    @property
    def may_update(self) -> bool:
        """Whether the pressed message can be edited. A new message takes over `@original`."""
        is_open = not self._is_answered or self._response.type in _UPDATES
        return is_open and self.interaction.message is not None

    @property
    def may_follow_up(self) -> bool:
        is_form = self._response.type is InteractionResponseType.modal
        return self.has_spoken and not self.has_failed and not is_form

    @property
    def may_be_late(self) -> bool:
        """Whether its player may have seen it fail. Only a first answer can settle that."""
        if self._is_answered:
            return False
        is_slow = self._has_expired or self._lateness.may_be_late(self._sent_at)
        return self._is_replayed or is_slow

    @property
    def _is_answered(self) -> bool:
        return self._response.is_done() or self._is_acknowledgement_spent

    def finish(self) -> None:
        self._timer.cancel()

    async def confirm_in_time(self, *, private: bool) -> None:
        """Go on with a late interaction only if Discord still takes an acknowledgement of it."""
        if self.may_be_late:
            try:
                await self.defer(private=private)
            except RequestFailed:
                raise TooLate from None

    async def take_time(self, *, private: bool) -> None:
        """Show that the bot is working, before something slow."""
        await self.confirm_in_time(private=private)
        with suppress(RequestFailed):
            await self.defer(private=private)

    async def in_private(self, card: Card) -> None:
        with suppress(RequestFailed):
            for part in to_send(card):
                await self.send(part, private=True)

    async def send_file(self, card: Card, *, private: bool) -> None:
        try:
            await self.send(card, private=private)
        except RequestFailed:
            raise NotAllowed(
                _(
                    "Discord did not take the file. Check that I may attach files here, and try "
                    "again."
                )
            ) from None

    async def show_page(self, card: Card, number: int = 1) -> None:
        """Show a page in private: in place, unless the message pressed is everyone's."""
        with suppress(RequestFailed):
            if self.is_on_private_message and self.may_update:
                await self.update(page(card, number))
            else:
                await self.send(page(card, number), private=True)

    async def send(self, card: Card, *, private: bool) -> int:
        """Send a new message, and return its id."""
        if self._shows_a_choice:
            await self.acknowledge()
        # An upload may outlast the three seconds, and a new message would take over `@original`.
        if card.file or self.must_update:
            await self.defer(private=private)
        async with self._speaking:
            if self.room <= 0:
                raise RequestFailed
            sending = self._images.send(card, partial(self._send, private))
            message_id, is_private = await self._speak(sending)
        self.is_forced_private |= is_private and not private
        return message_id

    async def update(self, card: Card) -> None:
        """Edit the message whose control was pressed."""
        async with self._speaking:
            await self._images.send(
                card, lambda shown: self._edit(message_fields(shown, self.game_id), card.kind)
            )

    async def acknowledge(self) -> None:
        """Answer a press and leave its message as it is.

        It takes an edit, if an empty one: without it a menu keeps showing the player's choice,
        and sends nothing when they choose the same again.
        """
        message = self.interaction.message
        if message and (self._shows_a_choice or not self.has_spoken):
            with suppress(RequestFailed):
                async with self._speaking:
                    if self._shows_a_choice or not self._is_answered:
                        kept = only_mentioning(message.mentions)
                        await self._edit({"allowed_mentions": kept}, "")
                    self.has_spoken = True

    async def open(self, form: Form, press: Press) -> bool:
        """Open a form, unless it is too late: one can only be a first answer."""
        async with self._speaking:
            if self._is_answered:
                return False
            answer = partial(self._response.send_modal, modal_of(form, press))
            await self._speak(self._answer_first(answer, f"form {form.control.verb}"))
            return True

    async def defer(self, *, private: bool = True) -> None:
        async with self._speaking:
            if self._is_answered:
                return
            if self.interaction.message:
                await self._answer_first(self._response.defer)
            else:
                think = partial(self._response.defer, ephemeral=private, thinking=True)
                await self._answer_first(think)
                self._thinking_privately = private

    async def _speak(self, speech: Awaitable[Answer]) -> Answer:
        self.has_failed = True
        answer = await speech
        self.has_spoken, self.has_failed = True, False
        return answer

    async def _answer_first(self, send: Callable[[], Awaitable[Answer]], kind: str = "") -> Answer:
        """Once it is too late for a first answer, fail at once, since other cards may wait."""
        if self._has_expired:
            raise RequestFailed
        try:
            answer = await request(send(), Route.ANSWER, kind, self._timeout)
        except RequestFailed as failure:
            if failure.code == _ALREADY_ANSWERED and self._was_refused:
                self._is_acknowledgement_spent = True
            elif isinstance(failure, TimedOut) or failure.code in (_EXPIRED, _ALREADY_ANSWERED):
                self._has_expired = True
            self._was_refused |= failure.is_refusal
            raise
        self._lateness.note_answered(self._offset_on_arrival)
        return answer

    async def _edit(self, fields: dict[str, Any], kind: str) -> None:
        self._shows_a_choice = False
        if not self.may_update:
            raise RequestFailed
        if self._is_answered:
            edit = self.interaction.edit_original_response(**fields)
            await self._speak(request(edit, Route.EDIT_ANSWER, kind, self._timeout))
        else:
            answer = partial(self._response.edit_message, **fields)
            await self._speak(self._answer_first(answer, kind))

    async def _send(self, private: bool, card: Card) -> tuple[int, bool]:
        """Return the message's id, and whether Discord made it private."""
        fields, files = message_fields(card, self.game_id), files_of(card)
        timeout = FILE_TIMEOUT if files else self._timeout
        if not self._is_answered:
            answer = partial(self._response.send_message, ephemeral=private, **fields)
            try:
                first = await self._answer_first(answer, card.kind)
                return first.message_id or 0, first.is_ephemeral()
            except RequestFailed:
                if not self._is_acknowledgement_spent:
                    raise
        if self._thinking_privately is not None:
            # A deferred reply keeps its privacy and never pings, so it may not fit this card.
            fits = self._thinking_privately == private and not card.pings
            stand_in = answered_in_private_card() if private else done_card()
            edit = self.interaction.edit_original_response(
                attachments=files if fits else [],
                **(fields if fits else message_fields(stand_in, self.game_id)),
            )
            original = await request(edit, Route.EDIT_ANSWER, card.kind, timeout)
            self._thinking_privately = None
            if fits:
                return original.id, original.flags.ephemeral
        self.follow_ups += 1
        sending = self.interaction.followup.send(
            files=files, ephemeral=private, wait=True, **fields
        )
        try:
            sent: discord.WebhookMessage = await request(
                sending, Route.FOLLOW_UP, card.kind, timeout
            )
        except RequestFailed as failure:
            self.follow_ups -= failure.is_refusal  # Any other may have landed.
            raise
        return sent.id, sent.flags.ephemeral

    def _defer_soon(self) -> None:
        async def defer_quietly() -> None:
            with suppress(RequestFailed):
                await self.defer()

        if not self._is_answered:
            self._deferring = asyncio.create_task(defer_quietly())
