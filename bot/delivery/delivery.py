"""Showing a committed step in Discord, and retrying what failed."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.cards.announcement import Announcement
from bot.cards.live import LiveCard
from bot.cards.pings import PingCard, pinged_enough_card
from bot.cards.refusal import done_card
from bot.cards.subjects import announce
from bot.cards.table.access import more_to_come_card
from bot.delivery.editor import Editor
from bot.delivery.live_messages import UNKNOWN, GameMessages, LiveMessage
from bot.delivery.looks import Looks, readable_table
from bot.delivery.message_cache import MessageCache
from bot.delivery.outbox import Outbox
from bot.delivery.owed_messages import MOST_PINGS
from bot.delivery.poster import Poster
from bot.delivery.workers import Workers
from bot.discord_api.channels import Channels
from bot.discord_api.fair_queue import Priority
from bot.discord_api.reply import Reply
from bot.discord_api.requests import RequestFailed
from bot.jobs.runner import Jobs
from bot.locales import in_language_of
from bot.storage.database import Database
from bot.storage.live_messages import LiveMessageRows
from bot.storage.outbox import OutboxRows
from bot.storage.shared_villains import SharedVillains, takes_back_words
from bot.ui.card import Card
from bot.ui.paging import page, to_send
from rules.engine import Clock, Engine
from rules.store import Outcome, Table


class Origin(NamedTuple):
    """The interaction that a delivery answers."""

    reply: Reply
    pressed: LiveCard | None = None
    """The live card that the pressed message shows, or is about."""
    is_panel: bool = False
    """Whether the press was on a private menu or question about that card."""


class Delivery:
    def __init__(
        self, database: Database, engine: Engine, jobs: Jobs, channels: Channels, clock: Clock
    ) -> None:
        self._engine = engine
        self._clock = clock
        self.cache = MessageCache(LiveMessageRows(database))
        self._villains = SharedVillains(database)
        self._looks = Looks(jobs)
        self._editor = Editor(engine, self._looks, channels, clock)
        self._poster = Poster(engine, self.cache, self._looks, channels, clock)
        self._outbox = Outbox(OutboxRows(database), engine, self._poster, clock)
        self._posting = Workers("posts", self._outbox.retry)
        self._editing = Workers("edits", self._edit_owed)

    async def open(self) -> None:
        """Learn what an earlier process left owed."""
        await self._outbox.open()
        await self.cache.open()

    async def close(self) -> None:
        self._posting.cancel()
        self._editing.cancel()
        await self.cache.settle_all()

    def retry(self) -> None:
        """Begin on the posts and edits that are owed, in the background."""
        self._posting.start(self._outbox.due())
        self._editing.start(self.cache.owed(self._clock()))

    async def show(
        self,
        outcome: Outcome,
        origin: Origin | None = None,
        done: Card | None = None,
        answers: Sequence[Outcome] = (),
    ) -> None:
        """Show a step: the pressed card first, then new messages, then the other cards.

        `done` is the actor's private answer. With no `origin`, a step shows through the channel.
        `answers` are the companions' steps since. They post their cards, but no receipt.
        """
        reply = origin.reply if origin else None
        with in_language_of(outcome.game):
            messages, news = await self.cache.after_step(outcome), announce(outcome)
            for answer in answers:
                await self.cache.after_step(answer)
            if takes_back_words(outcome):
                await self.cache.doubt_quotations(await self._villains.quoting(outcome.table.id))
            if origin:
                await self._update_pressed(messages, origin, done, is_done=True)
            if news.posts:
                await self._post_owed(news, reply)
            elif origin and not _shows(origin.pressed, news.subject) and (receipt := news.receipt):
                await self.post(outcome.table, receipt, origin.reply)
            elif reply:
                await reply.acknowledge()
            for answer in (each for each in answers if announce(each).posts):
                await self._outbox.send_step(answer.table, reply)
            if reply:
                await _answer_the_actor(reply, news.for_the_actor, done)
            elif answers and self._outbox.waits_for_a_press(outcome.table.id):
                for message in messages.by_id.values():
                    message.drop_token()  # An edit might take away the button that brings the rest.
            await self._edit_after(news, messages, reply)

    async def post(self, table: Table, card: Card | LiveCard, reply: Reply) -> None:
        """Post a card that was asked for. It is owed only if the reply has no room left."""
        channel = reply.interaction.channel_id or table.home.channel
        parts: Sequence[Card | LiveCard] = to_send(card) if isinstance(card, Card) else [card]
        with suppress(RequestFailed):
            for part in parts:
                if reply.room <= 0:
                    await self._outbox.owe_next_press(table, part, channel)
                elif isinstance(part, Card):
                    await self._poster.post(table, part, channel, reply)
                else:
                    await self._poster.post_live(table.id, part, channel, reply)
                    await self._outbox.note_posted(table, part)
                    await self._editor.edit_all(await self.cache.of(table.id), reply)

    async def note_press(self, table: Table, origin: Origin) -> None:
        """Before answering, note if the pressed card is stale and only a reply will edit it."""
        reply, card, message = origin.reply, origin.pressed, origin.reply.interaction.message
        if card is None or message is None or reply.is_on_private_message:
            return
        if reply.place.is_reply_only:
            pressed = _pressed(await self.cache.of(table.id), reply)
            reply.must_update = not pressed or pressed.is_behind or pressed.shown == UNKNOWN
        elif not (card.is_open(table.game) or await self.cache.knows(table.id, card, message.id)):
            reply.must_update = True

    async def redraw_pressed(self, game_id: int, origin: Origin, *, is_stale: bool) -> None:
        """After a refusal: update the pressed card, which the press may have shown to be stale."""
        messages = await self.cache.of(game_id)
        self.cache.keep(messages)
        if is_stale and (pressed := _pressed(messages, origin.reply)) and not pressed.is_closed:
            pressed.fall_behind(shows_anything=True)
        await self._update_pressed(messages, origin, None, is_done=False)
        await self._editor.edit_all(messages, origin.reply)

    async def catch_up(self, game_id: int, origin: Origin) -> None:
        """After any interaction: send what waits for one, and follow an old or doubled card."""
        reply, messages = origin.reply, await self.cache.of(game_id)
        if reply.may_follow_up:
            await self._outbox.retry(game_id, reply)
        if reply.may_follow_up and reply.place.is_reply_only:
            await self._use_last_follow_up(game_id, reply)
        if reply.must_update and reply.may_follow_up and (pressed := _follow(messages, origin)):
            self.cache.keep(messages)
            await self._editor.answer_with(messages, pressed, reply)
            await self._editor.edit_all(messages, reply)
        elif origin.pressed and not reply.is_on_private_message and not _pressed(messages, reply):
            table = await readable_table(self._engine, game_id)
            if table and origin.pressed.is_open(table.game) and _follow(messages, origin):
                self.cache.keep(messages)
                await self._editor.edit_all(messages, reply)

    async def close_cards(self, messages: GameMessages, deleted: Table, reply: Reply) -> None:
        """Close a deleted game's cards. The caller loads `messages` before the deletion."""
        with in_language_of(deleted.game):
            messages.note_deletion(deleted)
        self.cache.keep(messages)
        await self._editor.edit_all(messages, reply)

    async def where(self, game_id: int, card: LiveCard) -> LiveMessage | None:
        """The message that shows a card, once any post of it that is under way has arrived."""
        messages = await self.cache.of(game_id)
        async with messages.posting(card):
            return messages.live(card)

    async def look(self, game_id: int, card: LiveCard) -> Card:
        table = await readable_table(self._engine, game_id)
        return await self._looks.of_card(await self.cache.of(game_id), table, card)

    async def _use_last_follow_up(self, game_id: int, reply: Reply) -> None:
        """Spend the last follow-up on the one message left, or on a button for the rest."""
        reply.may_use_last_follow_up = True
        if (table := await readable_table(self._engine, game_id)) is None:
            return
        if (left := await self._outbox.left_for(table, reply)) and left <= reply.room:
            await self._outbox.retry(game_id, reply)
            left = await self._outbox.left_for(table, reply)
        if left and not reply.is_forced_private:
            await reply.in_private(more_to_come_card())

    async def _update_pressed(
        self, messages: GameMessages, origin: Origin, done: Card | None, *, is_done: bool
    ) -> None:
        reply = origin.reply
        if reply.is_on_private_message:
            if look := await self._private_look(messages.game_id, origin, done, is_done=is_done):
                with suppress(RequestFailed):
                    await reply.update(page(look, 1))
        elif pressed := _follow(messages, origin):
            await self._editor.answer_with(messages, pressed, reply)

    async def _private_look(
        self, game_id: int, origin: Origin, done: Card | None, *, is_done: bool
    ) -> Card | None:
        """What a pressed private message becomes, or None to leave it as it is."""
        card = origin.pressed
        if done or card is None:
            return done or (done_card() if is_done else None)
        if not origin.is_panel:
            return await self.look(game_id, card)
        table, more = await readable_table(self._engine, game_id), None
        if table and (card.keeps_more_open or not is_done):
            reply = origin.reply
            player = table.player_for(reply.interaction.user.id)
            more = card.more(table, player, with_commands=reply.place.is_reply_only)
        return more or (done_card() if is_done else None)

    async def _post_owed(self, news: Announcement, reply: Reply | None) -> None:
        owed = await self._outbox.send_step(news.table, reply)
        wanted = {player for post in news.posts for player in post.pinged}
        if reply and (spared := wanted.difference(*(each.players for each in owed))):
            await reply.in_private(pinged_enough_card(news.game, spared, MOST_PINGS))

    async def _edit_after(
        self, news: Announcement, messages: GameMessages, reply: Reply | None
    ) -> None:
        """Edit the cards that are behind. An essential one goes first, or is posted again."""
        card = news.subject
        is_needed = card and card.is_essential and not messages.shows(card)
        if reply and card and is_needed and not news.is_posting(card):
            message = await self.where(messages.game_id, card)
            if (
                message is None
                or messages.is_left_behind(message)
                or not await self._editor.edit(messages, message, reply, Priority.PLAY)
            ):
                await self.post(news.table, card, reply)
            messages.note_needed(card, reply.place.id)
            await self._owe_missing(messages)
        await self._editor.edit_all(messages, reply)

    async def _owe_missing(self, messages: GameMessages) -> None:
        for card, place in messages.take_missing():
            table = await readable_table(self._engine, messages.game_id)
            if table and card.is_open(table.game):
                await self._outbox.owe(table, card, place)

    async def _edit_owed(self, game_id: int) -> None:
        messages = await self.cache.of(game_id)
        for message in messages.by_id.values():
            message.check_late_edits()
        await self._editor.edit_some(messages)
        await self._owe_missing(messages)
        await self.cache.settle(messages)


def _shows(pressed: LiveCard | None, subject: LiveCard | None) -> bool:
    """Whether the edit of the pressed card shows a step about this subject."""
    return pressed == subject or (isinstance(pressed, PingCard) and pressed.is_about(subject))


def _pressed(messages: GameMessages, reply: Reply) -> LiveMessage | None:
    message = reply.interaction.message
    return messages.by_id.get(message.id) if message else None


def _follow(messages: GameMessages, origin: Origin) -> LiveMessage | None:
    """The pressed message, if it shows a live card. One that was not known is behind."""
    if (message := origin.reply.interaction.message) is None or origin.pressed is None:
        return None
    if (known := messages.by_id.get(message.id)) and known.shown != UNKNOWN:
        return known
    followed = messages.add(LiveMessage(origin.pressed, message.channel.id, message.id))
    followed.fall_behind()
    return followed


async def _answer_the_actor(reply: Reply, aside: Card | None, done: Card | None) -> None:
    if aside:
        await reply.in_private(aside)
    is_unanswered = not reply.has_spoken or (done and not reply.is_on_private_message)
    if is_unanswered and not reply.has_failed:
        await reply.in_private(done or done_card())
