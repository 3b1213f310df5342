"""The answers to one interaction. Discord wants the first within three seconds."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.cards.refusal import done_card
from bot.interactions.calls import PATIENCE, UPLOAD_PATIENCE, Answer, Undelivered, deliver
from bot.interactions.layout import CardView
from bot.interactions.modals import files_of, mentions_of, modal_of
from bot.ui.card import Card
from bot.ui.form import Form

DEFER_AFTER = 2.0

_EXPIRED, _ALREADY_ANSWERED = 10062, 40060


class Reply:
    """Chooses between a first answer, an edit and a follow-up, and defers when time runs short.

    Every method raises `Undelivered` if Discord does not take the call, and `has_failed` then
    holds until a later one speaks.
    """

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._response = interaction.response
        self._speaking = asyncio.Lock()
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer_soon)
        self._deferring: asyncio.Task[None] | None = None
        self._thinking_privately: bool | None = None
        self._is_out_of_reach = False
        self.has_spoken = False
        self.has_failed = False

    def finish(self) -> None:
        self._timer.cancel()

    async def send(self, card: Card, game_id: int, *, private: bool) -> int:
        """Send a new message, and return its id."""
        if card.file:
            await self.defer(private=private)  # An upload may outlast the three seconds.
        async with self._speaking:
            return await self._speak(self._send(card, game_id, private))

    async def update(self, card: Card, game_id: int) -> None:
        """Edit the message whose control was pressed."""
        view, mentions = CardView(card, game_id), discord.AllowedMentions.none()
        async with self._speaking:
            if self._response.is_done():
                edit = self._interaction.edit_original_response
                await self._speak(deliver(edit(view=view, allowed_mentions=mentions)))
            else:
                answer = partial(self._response.edit_message, view=view, allowed_mentions=mentions)
                await self._speak(self._answer_first(answer))

    async def open(self, form: Form, game_id: int, address: str) -> bool:
        """Open a form, unless it is too late: one can only be a first answer."""
        async with self._speaking:
            if self._response.is_done():
                return False
            answer = partial(self._response.send_modal, modal_of(form, game_id, address))
            await self._speak(self._answer_first(answer))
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

    async def _answer_first(self, call: Callable[[], Awaitable[Answer]]) -> Answer:
        """Once it is too late for a first answer, fail at once, since other cards may wait."""
        if self._is_out_of_reach:
            raise Undelivered
        try:
            return await deliver(call())
        except Undelivered as failure:
            if failure.timed_out or failure.code in (_EXPIRED, _ALREADY_ANSWERED):
                self._is_out_of_reach = True
            raise

    async def _send(self, card: Card, game_id: int, private: bool) -> int:
        interaction, view = self._interaction, CardView(card, game_id)
        mentions, files = mentions_of(card), files_of(card)
        patience = UPLOAD_PATIENCE if files else PATIENCE
        if not self._response.is_done():
            answer = partial(
                self._response.send_message, view=view, allowed_mentions=mentions, ephemeral=private
            )
            return (await self._answer_first(answer)).message_id or 0
        if self._thinking_privately is not None:
            # A deferred reply keeps its privacy and never pings, so it may not fit this card.
            fits = self._thinking_privately == private and not card.pings
            edit = interaction.edit_original_response(
                view=view if fits else CardView(done_card(), game_id),
                attachments=files if fits else [],
                allowed_mentions=discord.AllowedMentions.none(),
            )
            original = await deliver(edit, patience)
            self._thinking_privately = None
            if fits:
                return original.id
        follow_up = interaction.followup.send(
            view=view, files=files, allowed_mentions=mentions, ephemeral=private, wait=True
        )
        return (await deliver(follow_up, patience)).id

    def _defer_soon(self) -> None:
        async def defer_quietly() -> None:
            with suppress(Undelivered):
                await self.defer()

        if not self._response.is_done():
            self._deferring = asyncio.create_task(defer_quietly())
