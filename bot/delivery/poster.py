"""Posting a card in public: as an answer where there is an interaction, or through the channel."""

from contextlib import suppress

from bot.cards.live import LiveCard
from bot.cards.pings import with_mentions
from bot.cards.story.endings import EndingCard
from bot.delivery.live_messages import TOKEN_LIFE, LiveMessage, Token
from bot.delivery.looks import Looks, readable_table
from bot.delivery.message_cache import MessageCache
from bot.discord_api.channels import Channels
from bot.discord_api.fair_queue import Priority
from bot.discord_api.reply import Reply
from bot.discord_api.requests import RequestFailed
from bot.storage.outbox import Owed
from bot.ui.card import Card
from bot.ui.controls import digest
from bot.ui.paging import page
from rules.engine import Clock, Engine
from rules.store import Table


class Poster:
    """Posts cards, and raises `RequestFailed` if Discord takes one neither way."""

    def __init__(
        self, engine: Engine, cache: MessageCache, looks: Looks, channels: Channels, clock: Clock
    ) -> None:
        self._engine = engine
        self._cache = cache
        self._looks = looks
        self._channels = channels
        self._clock = clock

    async def post(
        self, table: Table, card: Card, channel: int, reply: Reply | None, owed: Owed | None = None
    ) -> tuple[int, Token | None]:
        """Return the new message's id, and the token that posted it if one did."""
        if reply and reply.interaction.channel_id == channel and not reply.is_forced_private:
            with suppress(RequestFailed):
                message_id = await reply.send(card, private=False)
                if not reply.is_forced_private:
                    expiry = self._clock() + TOKEN_LIFE
                    return message_id, Token(reply.interaction.followup, expiry)
        place = self._channels.place(table.home, channel, reply)
        priority = Priority.REMINDER if owed and owed.is_reminder else Priority.PLAY
        nonce = owed and digest((table.id, owed.step, owed.id, channel), 8)
        return await self._channels.post(place, table.id, card, priority, nonce), None

    async def post_live(
        self,
        game_id: int,
        card: LiveCard,
        channel: int,
        reply: Reply | None,
        owed: Owed | None = None,
    ) -> None:
        """Post a live card, which replaces its earlier messages. A moot one is not posted."""
        messages = await self._cache.of(game_id)
        async with messages.posting(card):
            if (table := await readable_table(self._engine, game_id)) is None:
                return
            is_open, wanted = card.is_open(table.game), owed.players if owed else ()
            pinged = card.still_awaited(table.game, wanted)
            if not (is_open or card.is_lasting) or (wanted and not pinged):
                return
            drawn = page(await self._looks.of_card(messages, table, card), 1)
            look = with_mentions(drawn, table, pinged)
            message_id, token = await self.post(table, look, channel, reply, owed)
            posted = LiveMessage(card, channel, message_id, pinged, look.fingerprint, token=token)
            message = messages.add(posted)
            # An earlier copy that was left as history must not keep words that change.
            if isinstance(card, EndingCard) or (card.is_lasting and owed is None):
                await self._cache.put_behind(messages, card)
            if owed and not token and table.game.step > owed.step:
                message.fall_behind(shows_anything=True)  # Its nonce may have met an earlier try.
            now = await readable_table(self._engine, game_id)
            if now and (now is not table or not is_open):
                messages.note_change(message, table, now.game)
            self._cache.keep(messages)
        await self._cache.save(messages)
