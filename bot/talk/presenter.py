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

from bot.cards import live
from bot.cards.card import Card
from bot.cards.news import News
from bot.cards.paging import page, pages
from bot.recent import Recent
from bot.storage.card_messages import CardMessages, Posted
from bot.storage.files import StorageError
from bot.talk.calls import Undelivered
from bot.talk.channels import Channels
from bot.talk.reply import Reply
from bot.talk.views import shown_texts, shows
from rules.engine import Engine
from rules.refusals import NoGame
from rules.store import Outcome, Table

log = logging.getLogger(__name__)

_CLOSINGS_KEPT = 200


@dataclass(frozen=True)
class Audience:
    """Where a step is shown: in answer to an interaction, or through a channel alone."""

    channel: int
    interaction: discord.Interaction | None = None
    reply: Reply | None = None
    pressed: str = ""

    @property
    def message(self) -> discord.Message | None:
        return self.interaction.message if self.interaction else None


class Presenter:
    def __init__(self, client: discord.Client, engine: Engine, messages: CardMessages) -> None:
        self._client = client
        self._engine = engine
        self._messages = messages
        self._locks: WeakValueDictionary[tuple[int, str], asyncio.Lock] = WeakValueDictionary()
        self._closings: Recent[tuple[int, str], Card] = Recent(_CLOSINGS_KEPT)

    async def show(self, outcome: Outcome, audience: Audience) -> None:
        """Show a committed step: the pressed card first, then new messages, then other cards."""
        table, news, pressed = outcome.table, News(outcome), audience.pressed
        posted = await self._messages.of(table.id)
        stale = [
            address
            for address in dict.fromkeys(filter(None, (pressed, news.subject, *posted)))
            if self._note_closing(outcome, address)
            or address == news.subject
            or live.has_changed(outcome, address, pressed=address == pressed)
        ]
        earlier = {address: posted.get(address) for address in stale}
        posts = news.posts or ([news.receipt] if news.receipt and news.subject != pressed else [])
        if pressed and (pressed in stale or not posts):
            await self.redraw_pressed(table.id, audience)
        elif audience.reply and audience.message and audience.message.flags.ephemeral:
            with suppress(Undelivered):
                await audience.reply.update(Card("Done."), table.id)
        for card in posts:
            await self.post(table, card, audience)
        reposted = {card.address for card in posts}
        for address, known in earlier.items():
            where = known or (None if address in reposted else await self.where(table.id, address))
            if where and audience.message and where.message == audience.message.id:
                continue
            edited = where is not None and await self._edit(table, address, where, audience)
            if not edited and address == news.subject and address not in {pressed, *reposted}:
                await self._replace(table, address, audience)

    async def announce(self, outcome: Outcome) -> None:
        """Show a step that no interaction at its table asked for, where the bot may post."""
        await self.show(outcome, Audience(outcome.table.home.channel))

    async def post(self, table: Table, card: Card, audience: Audience) -> None:
        """Post a card in public. A live one takes over from its earlier copies."""
        if not live.is_followed(card.address):
            for part in [page(card, 1)] if card.pager else pages(card):
                await self._send(table, part, audience)
            return
        async with self._lock(table.id, card.address):
            latest = await self._latest(table.id, card.address) or card
            message = await self._send(table, page(replace(latest, pings=card.pings), 1), audience)
            if message is None:
                return
            posted = await self._messages.of(table.id)
            posted[card.address] = Posted(audience.channel, message)
        await self._save(table.id, posted)

    async def redraw_pressed(
        self, game_id: int, audience: Audience, *, if_stale: bool = False
    ) -> None:
        """Bring the pressed card up to date, as the interaction's own answer if possible."""
        message, address = audience.message, audience.pressed
        if message is None or audience.reply is None:
            return
        async with self._lock(game_id, address):
            table = await self._table(game_id)
            closing = self._closing(table, address) if table else None
            card = page(closing or live.redraw(table, address, lambda: shown_texts(message)), 1)
            if if_stale and shows(message, card, game_id):
                return
            try:
                await audience.reply.update(card, game_id)
            except Undelivered:
                if table:
                    with suppress(Undelivered):
                        where = Posted(audience.channel, message.id)
                        await self._channels(table, audience).edit(where, card)

    async def where(self, game_id: int, address: str) -> Posted | None:
        """The message that shows a card, once any post of it that is under way has arrived."""
        async with self._lock(game_id, address):
            return (await self._messages.of(game_id)).get(address)

    def forget_closings(self) -> None:
        self._closings.clear()

    def _note_closing(self, outcome: Outcome, address: str) -> bool:
        """Keep a card's last look, for the edits of it that are still waiting their turn."""
        if closing := live.closing(outcome, address):
            self._closings.put((outcome.table.id, address), closing)
        return closing is not None

    async def _edit(self, table: Table, address: str, where: Posted, audience: Audience) -> bool:
        async with self._lock(table.id, address):
            if card := await self._latest(table.id, address):
                try:
                    await self._channels(table, audience).edit(where, page(card, 1))
                except Undelivered:
                    return False
            return True

    async def _replace(self, table: Table, address: str, audience: Audience) -> None:
        """Post afresh a card that players must see change, and that could not be edited."""
        if live.is_needed(address) and (card := live.draw(table, address)):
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

    async def _latest(self, game_id: int, address: str) -> Card | None:
        table = await self._table(game_id)
        return (live.draw(table, address) or self._closing(table, address)) if table else None

    def _closing(self, table: Table, address: str) -> Card | None:
        closing = self._closings.get((table.id, address))
        return None if closing and live.is_live(table.game, address) else closing

    async def _table(self, game_id: int) -> Table | None:
        with suppress(NoGame):
            return await self._engine.table(game_id)
        return None

    async def _save(self, game_id: int, posted: dict[str, Posted]) -> None:
        try:
            if table := await self._table(game_id):
                for address in [a for a in posted if not live.is_live(table.game, a)]:
                    del posted[address]
                await self._messages.save(game_id, posted)
        except StorageError:
            log.warning("a card's message id was not saved", exc_info=True)

    def _channels(self, table: Table, audience: Audience) -> Channels:
        return Channels(self._client, table, audience.interaction)

    def _lock(self, game_id: int, address: str) -> asyncio.Lock:
        return self._locks.setdefault((game_id, address), asyncio.Lock())
