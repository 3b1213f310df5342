"""The answers to one interaction. Discord wants the first within three seconds."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.cards.refusal import answered_in_private_card, done_card
from bot.discord_api.components import files_of, message_fields, only_mentioning
from bot.discord_api.images import Images
from bot.discord_api.modals import modal_of
from bot.discord_api.requests import (
    PATIENCE,
    UPLOAD_PATIENCE,
    Answer,
    RequestFailed,
    Route,
    TimedOut,
    request,
)
from bot.interactions.lateness import Lateness
from bot.ui.card import Card
from bot.ui.controls import Press
from bot.ui.form import Form

DEFER_AFTER = 2.0

_EXPIRED, _ALREADY_ANSWERED = 10062, 40060


class Reply:
    """Chooses between a first answer, an edit and a follow-up, and defers when time runs short.

    Every method raises `Undelivered` if Discord does not take the call, and `has_failed` then
    holds until a later one speaks.
    """

    def __init__(
        self, interaction: discord.Interaction, images: Images, lateness: Lateness
    ) -> None:
        self._interaction = interaction
        self._response = interaction.response
        self._images = images
        self._lateness = lateness
        self._offset_on_arrival = lateness.offset_of(interaction)
        self._is_replayed = bool(lateness.shards_resuming)
        self._speaking = asyncio.Lock()
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer_soon)
        self._deferring: asyncio.Task[None] | None = None
        self._thinking_privately: bool | None = None
        self._is_out_of_reach = False
        self._shows_a_choice = "values" in (interaction.data or {})
        self.has_spoken = False
        self.has_failed = False
        self.has_lost_a_post = False

    @property
    def may_follow_up(self) -> bool:
        is_form = self._response.type is discord.InteractionResponseType.modal
        return self.has_spoken and not self.has_failed and not is_form

    @property
    def may_be_late(self) -> bool:
        """Whether its player may have seen it fail. Only a first answer can settle that."""
        if self._response.is_done():
            return False
        is_slow = self._is_out_of_reach or self._lateness.may_be_late(self._interaction)
        return self._is_replayed or is_slow

    def finish(self) -> None:
        self._timer.cancel()

    async def send(self, card: Card, game_id: int, *, private: bool) -> int:
        """Send a new message, and return its id."""
        if self._shows_a_choice:
            with suppress(RequestFailed):
                await self.acknowledge()
        if card.file:
            await self.defer(private=private)  # An upload may outlast the three seconds.
        async with self._speaking:
            sending = self._images.send(card, lambda shown: self._send(shown, game_id, private))
            return await self._speak(sending)

    async def update(self, card: Card, game_id: int) -> None:
        """Edit the message whose control was pressed."""
        async with self._speaking:
            await self._images.send(
                card, lambda shown: self._edit(message_fields(shown, game_id), card.kind)
            )

    async def acknowledge(self) -> None:
        """Answer a press and leave its message as it is.

        It takes an edit, if an empty one: without it a menu keeps showing the player's choice,
        and sends nothing when they choose the same again.
        """
        async with self._speaking:
            if self._shows_a_choice or not self._response.is_done():
                message = self._interaction.message
                kept = only_mentioning(message.mentions if message else [])
                await self._edit({"allowed_mentions": kept}, "")
            self.has_spoken = True

    async def open(self, form: Form, press: Press) -> bool:
        """Open a form, unless it is too late: one can only be a first answer."""
        async with self._speaking:
            if self._response.is_done():
                return False
            answer = partial(self._response.send_modal, modal_of(form, press))
            await self._speak(self._answer_first(answer, f"form {form.control.verb}"))
            return True

    async def defer(self, *, private: bool = True) -> None:
        async with self._speaking:
            if self._response.is_done():
                return
            if self._interaction.message:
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

    async def _answer_first(self, call: Callable[[], Awaitable[Answer]], kind: str = "") -> Answer:
        """Once it is too late for a first answer, fail at once, since other cards may wait."""
        if self._is_out_of_reach:
            raise RequestFailed
        try:
            answer = await request(call(), Route.ANSWER, kind)
        except RequestFailed as failure:
            if isinstance(failure, TimedOut) or failure.code in (_EXPIRED, _ALREADY_ANSWERED):
                self._is_out_of_reach = True
            raise
        self._lateness.note_answered(self._offset_on_arrival)
        return answer

    async def _edit(self, fields: dict[str, Any], kind: str) -> None:
        self._shows_a_choice = False
        if self._response.is_done():
            await self._speak(
                request(self._interaction.edit_original_response(**fields), Route.EDIT_ANSWER, kind)
            )
        else:
            await self._speak(
                self._answer_first(partial(self._response.edit_message, **fields), kind)
            )

    async def _send(self, card: Card, game_id: int, private: bool) -> int:
        interaction, fields, files = (
            self._interaction,
            message_fields(card, game_id),
            files_of(card),
        )
        patience = UPLOAD_PATIENCE if files else PATIENCE
        if not self._response.is_done():
            answer = partial(self._response.send_message, ephemeral=private, **fields)
            return (await self._answer_first(answer, card.kind)).message_id or 0
        if self._thinking_privately is not None:
            # A deferred reply keeps its privacy and never pings, so it may not fit this card.
            fits = self._thinking_privately == private and not card.pings
            stand_in = answered_in_private_card() if private else done_card()
            edit = interaction.edit_original_response(
                attachments=files if fits else [],
                **(fields if fits else message_fields(stand_in, game_id)),
            )
            original = await request(edit, Route.EDIT_ANSWER, card.kind, patience)
            self._thinking_privately = None
            if fits:
                return original.id
        follow_up = interaction.followup.send(files=files, ephemeral=private, wait=True, **fields)
        sent: discord.WebhookMessage = await request(
            follow_up, Route.FOLLOW_UP, card.kind, patience
        )
        return sent.id

    def _defer_soon(self) -> None:
        async def defer_quietly() -> None:
            with suppress(RequestFailed):
                await self.defer()

        if not self._response.is_done():
            self._deferring = asyncio.create_task(defer_quietly())
