"""The one owner of the live cards.

A card takes one edit at a time, and is drawn from the latest state as it is sent. So however
replies overtake each other, the card that stays on screen is the true one.
"""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

import discord

from bot.cards.buttons import new_conflict_button
from bot.cards.live import LiveCard, closed
from bot.cards.names import player_name
from bot.cards.refusal import done_card
from bot.cards.result.card import ResultCard
from bot.cards.subjects import announce, card_at
from bot.interactions.calls import Undelivered
from bot.interactions.channels import Channels
from bot.interactions.modals import shown_texts, shows
from bot.interactions.reply import Reply
from bot.storage.card_messages import CardMessages, Posted
from bot.storage.files import StorageError
from bot.ui.card import Card, Tone, controls, row
from bot.ui.controls import Address
from bot.ui.markup import small
from bot.ui.paging import body_text, page, to_send
from rules.engine import Engine
from rules.model.refusals import NoGame
from rules.recent import Recent
from rules.store import Outcome, Table

log = logging.getLogger(__name__)

_CLOSINGS_KEPT = 200


@dataclass(frozen=True)
class Audience:
    """Where a step is shown: in answer to an interaction, or through a channel alone."""

    channel: int
    interaction: discord.Interaction | None = None
    reply: Reply | None = None
    pressed: LiveCard | None = None

    @property
    def message(self) -> discord.Message | None:
        return self.interaction.message if self.interaction else None

    def has_pressed(self, posted: Posted) -> bool:
        return self.message is not None and self.message.id == posted.message


class Presenter:
    def __init__(self, client: discord.Client, engine: Engine, messages: CardMessages) -> None:
        self._client = client
        self._engine = engine
        self._messages = messages
        self._locks: WeakValueDictionary[tuple[int, LiveCard], asyncio.Lock] = WeakValueDictionary()
        self._closings: Recent[tuple[int, LiveCard], Card] = Recent(_CLOSINGS_KEPT)

    async def show(self, outcome: Outcome, audience: Audience) -> None:
        """Show a committed step: the pressed card first, then new messages, then other cards."""
        table, news, pressed = (
            outcome.table,
            announce(outcome, player_name(outcome.table, outcome.entry.by)),
            audience.pressed,
        )
        stale = await self._stale_cards(outcome, news.subject, pressed)
        posts = news.posts or ([news.receipt] if news.receipt and news.subject != pressed else [])

        up_to_date: set[Address | None] = set()
        if pressed and (pressed in stale or not posts):
            if await self.redraw_pressed(table.id, audience):
                up_to_date.add(pressed)
        else:
            await self._dismiss_private_card(table.id, audience)

        for card in posts:
            await self.post(table, card, audience)
            up_to_date.add(card.address)

        for address, where in stale.items():
            if where is None and address not in up_to_date:
                where = await self.where(table.id, address)
            if where is None or audience.has_pressed(where):
                continue
            if await self._edit(table, address, where, audience):
                up_to_date.add(address)

        if news.subject and news.subject not in up_to_date:
            await self._replace(table, news.subject, audience)

    async def announce(self, outcome: Outcome) -> None:
        """Show a step that no interaction at its table asked for, where the bot may post."""
        await self.show(outcome, Audience(outcome.table.home.channel))

    async def post(self, table: Table, card: Card, audience: Audience) -> None:
        """Post a card in public. A live one takes over from its earlier copies."""
        address = card_at(str(card.address))
        if address is None or not address.is_followed:
            for part in to_send(card):
                await self._send(table, part, audience)
            return
        async with self._lock(table.id, address):
            drawn_from = await self._table(table.id)
            sent = self._as_of(drawn_from, address, card)
            message = await self._send(table, page(replace(sent, pings=card.pings), 1), audience)
            if message is None:
                return
            posted = await self._messages.of(table.id)
            where = posted[str(address)] = Posted(audience.channel, message)
            # A step that was taken while the card was on its way knew of no message to edit.
            latest = await self._table(table.id)
            if latest is not drawn_from and (changed := self._as_of(latest, address, card)) != sent:
                await self._write(table, where, changed, audience)
        if latest:
            await self._save(posted, table, latest)

    async def where(self, game_id: int, address: LiveCard) -> Posted | None:
        """The message that shows a card, once any post of it that is under way has arrived."""
        async with self._lock(game_id, address):
            return (await self._messages.of(game_id)).get(str(address))

    def forget_closings(self) -> None:
        self._closings.clear()

    async def _stale_cards(
        self, outcome: Outcome, subject: LiveCard | None, pressed: LiveCard | None
    ) -> dict[LiveCard, Posted | None]:
        """The cards that a step has changed, each with the message known to show it."""
        posted = await self._messages.of(outcome.table.id)
        return {
            address: posted.get(str(address))
            for address in dict.fromkeys(filter(None, (pressed, subject, *map(card_at, posted))))
            if self._note_closing(outcome, address)
            or address == subject
            or address.draw(outcome.before) != address.draw(outcome.table)
        }

    def _note_closing(self, outcome: Outcome, address: LiveCard) -> bool:
        """Keep a card's last look, for the edits of it that are still waiting their context."""
        if closing := address.last_look(outcome):
            self._closings.put((outcome.table.id, address), closing)
        return closing is not None

    async def redraw_pressed(
        self, game_id: int, audience: Audience, *, if_stale: bool = False
    ) -> bool:
        """Bring the pressed card up to date, as the interaction's own answer if possible."""
        message, address = audience.message, audience.pressed
        if message is None or address is None or audience.reply is None:
            return False
        async with self._lock(game_id, address):
            table = await self._table(game_id)
            closing = self._closing(table, address) if table else None
            card = closing or _redraw(table, address, shown_texts(message))
            if if_stale and shows(message, page(card, 1), game_id):
                return True
            try:
                await audience.reply.update(page(card, 1), game_id)
            except Undelivered:
                where = Posted(audience.channel, message.id)
                return table is not None and await self._write(table, where, card, audience)
            return True

    async def _dismiss_private_card(self, game_id: int, audience: Audience) -> None:
        """A private question or menu has done its job once its step is taken."""
        if audience.reply and audience.message and audience.message.flags.ephemeral:
            with suppress(Undelivered):
                await audience.reply.update(done_card(), game_id)

    async def _edit(
        self, table: Table, address: LiveCard, where: Posted, audience: Audience
    ) -> bool:
        async with self._lock(table.id, address):
            card = self._look(await self._table(table.id), address)
            return card is None or await self._write(table, where, card, audience)

    async def _write(self, table: Table, where: Posted, card: Card, audience: Audience) -> bool:
        try:
            await self._channels(table, audience).edit(where, page(card, 1))
        except Undelivered:
            return False
        return True

    async def _replace(self, table: Table, address: LiveCard, audience: Audience) -> None:
        """Post afresh a card that players must see change, and that could not be edited."""
        if address.is_essential and (card := address.draw(table)):
            await self.post(table, card, audience)

    async def _send(self, table: Table, card: Card, audience: Audience) -> int | None:
        if audience.reply:
            with suppress(Undelivered):
                return await audience.reply.send(card, table.id, private=False)
        if card.file is None:
            channel = audience.channel if audience.reply else card.place or audience.channel
            with suppress(Undelivered):
                return await self._channels(table, audience).post(channel, card)
        return None

    def _look(self, table: Table | None, address: LiveCard) -> Card | None:
        return (address.draw(table) or self._closing(table, address)) if table else None

    def _as_of(self, table: Table | None, address: LiveCard, card: Card) -> Card:
        """A card that was drawn earlier, as it is now. If it has closed, its controls go."""
        if look := self._look(table, address):
            return look
        texts = [card.head, body_text(card)]
        return _redraw(table, address, texts) if card.controls else card

    def _closing(self, table: Table, address: LiveCard) -> Card | None:
        closing = self._closings.get((table.id, address))
        return None if closing and address.is_open(table.game) else closing

    async def _table(self, game_id: int) -> Table | None:
        with suppress(NoGame):
            return await self._engine.table(game_id)
        return None

    async def _save(self, posted: dict[str, Posted], earlier: Table, latest: Table) -> None:
        """A card that has only just closed is kept, for the step that closed it to find."""
        for address in list(posted):
            live = card_at(address)
            if not (live and (live.is_open(latest.game) or live.is_open(earlier.game))):
                del posted[address]
        try:
            await self._messages.save(latest.id, posted)
        except StorageError:
            log.warning("a card's message id was not saved", exc_info=True)

    def _channels(self, table: Table, audience: Audience) -> Channels:
        return Channels(self._client, table, audience.interaction)

    def _lock(self, game_id: int, address: LiveCard) -> asyncio.Lock:
        return self._locks.setdefault((game_id, address), asyncio.Lock())


def _redraw(table: Table | None, address: LiveCard, shown: list[str]) -> Card:
    """A pressed card brought up to date, keeping the part of its `shown` text that is history."""
    card = address.draw(table) if table else None
    head, *rest = shown or ["Poolaris"]
    if card:
        return card if address.is_followed else replace(card, head=head)
    if isinstance(address, ResultCard):
        again = row(new_conflict_button()) if table and not table.game.ended else None
        body = tuple(text for text in rest if not text.startswith(small("")))
        return Card(head, body, controls=controls(again), tone=Tone.ASH)
    return closed(head)
