"""The one owner of the live cards: it shows each step, and later whatever it could not show."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

import discord

from bot.cards.announcement import Ping
from bot.cards.live import LiveCard
from bot.cards.names import player_name
from bot.cards.pings import with_mentions
from bot.cards.refusal import done_card
from bot.cards.subjects import announce
from bot.discord_api.channels import Channels
from bot.discord_api.requests import RequestFailed
from bot.interactions.boards import UNKNOWN, Board, Boards, Copy
from bot.interactions.editor import Editor
from bot.interactions.reply import Reply
from bot.locales import in_language_of
from bot.ui.card import Card
from bot.ui.markup import escape
from bot.ui.paging import page, to_send
from rules.engine import Clock
from rules.model.base import NOBODY
from rules.model.events import PoolChanged, Rolled
from rules.store import Outcome, Table

log = logging.getLogger(__name__)

_TOKEN_LIFE = timedelta(minutes=14)


class Audience(NamedTuple):
    """Where a step is shown: in answer to an interaction, or through a channel alone."""

    channel: int | None = None
    interaction: discord.Interaction | None = None
    reply: Reply | None = None
    pressed: LiveCard | None = None
    is_panel: bool = False
    """Whether the press was on a private menu or question about that card."""
    done: Card | None = None
    """What a private message that was pressed gives way to, once the step is taken."""

    @property
    def message(self) -> discord.Message | None:
        return self.interaction.message if self.interaction else None

    @property
    def is_private(self) -> bool:
        return self.message is not None and self.message.flags.ephemeral


class Presenter:
    def __init__(self, boards: Boards, editor: Editor, channels: Channels, clock: Clock) -> None:
        self._boards = boards
        self._editor = editor
        self._channels = channels
        self._clock = clock

    async def play(
        self,
        game_id: int,
        commit: Callable[[], Awaitable[Outcome]],
        audience: Audience | None = None,
    ) -> Outcome:
        """Commit a step and show it. With no audience, it is shown where the bot may post."""
        board = await self._boards.to_change(game_id)
        board.steps_under_way += 1
        board.saved = None
        try:
            outcome = await commit()
            with in_language_of(outcome.game):
                _mark_changed(board, outcome)
                for result in _past_changed(outcome):
                    await self._boards.take_up(board, result)
                await self._show(board, outcome, audience or Audience())
        finally:
            board.steps_under_way -= 1
        return outcome

    async def post(self, table: Table, card: Card | LiveCard, audience: Audience) -> None:
        """Post a card in public. A live one takes over from its earlier copies, which close."""
        if isinstance(card, Card):
            for part in to_send(card):
                await self._send(table, part, audience)
            return
        board = await self._boards.to_change(table.id)
        await self._post_live(board, card, audience)
        await self._refresh(board, audience)

    async def take_over(self, game_id: int, copy: Copy) -> None:
        """Keep a card true that was posted some other way."""
        board = await self._boards.to_change(game_id)
        board.add(copy).is_behind = True
        await self._refresh(board, Audience())

    async def where(self, game_id: int, card: LiveCard) -> Copy | None:
        """The message that shows a card, once any post of it that is under way has arrived."""
        board = await self._boards.of(game_id)
        async with board.posting(card):
            return board.live(card)

    async def redraw_pressed(self, game_id: int, audience: Audience, *, is_stale: bool) -> None:
        """After a refusal: update the pressed card, which the press may have shown to be stale."""
        board = await self._boards.to_change(game_id)
        copy = board.copies.get(audience.message.id) if audience.message else None
        if is_stale and copy and not copy.is_closed:
            copy.shown = UNKNOWN
        await self._answer_pressed(board, audience, is_done=False)
        await self._refresh(board, audience)

    async def close_all(self, board: Board, table: Table, audience: Audience) -> None:
        """Close the cards of a game that has just been deleted."""
        board.deleted, ended = table, table.game.but(ended=True)
        with in_language_of(ended):
            for copy in board.copies.values():
                copy.last_look = copy.card.last_look(table, ended)
                copy.is_behind = not copy.is_closed
        await self._refresh(board, audience)

    async def _show(self, board: Board, outcome: Outcome, audience: Audience) -> None:
        """The pressed card first, then new messages, then the other cards."""
        table, news = outcome.table, announce(outcome, _actor(outcome, audience))
        if outcome.before.game.ended:
            return
        is_seen = news.subject == audience.pressed
        posts = news.posts or ([news.receipt] if news.receipt and not is_seen else [])
        if outcome.entry.by == NOBODY:
            posts = []  # The clock's reminders are committed with their step, and sent from there.
        await self._answer_pressed(board, audience, is_done=True)
        if not posts and audience.reply and audience.message:
            with suppress(RequestFailed):
                await audience.reply.acknowledge()
        for card in posts:
            if isinstance(card, Card):
                await self.post(table, card, audience)
            elif isinstance(card, Ping):
                await self._post_live(board, card.card, audience, card.players)
            else:
                await self._post_live(board, card, audience)
        if news.for_the_actor and audience.reply:
            with suppress(RequestFailed):
                await audience.reply.send(news.for_the_actor, table.id, private=True)
        failed = await self._refresh(board, audience)
        if (subject := news.subject) and subject.is_essential and subject not in posts:
            copy = await self.where(table.id, subject)
            if copy is None or copy in failed or copy.is_left_behind:
                await self._post_live(board, subject, audience)

    async def _answer_pressed(self, board: Board, audience: Audience, *, is_done: bool) -> None:
        reply, message, card = audience.reply, audience.message, audience.pressed
        if reply is None or message is None:
            return
        if audience.is_private:
            if look := await self._private_look(board, audience, is_done=is_done):
                with suppress(RequestFailed):
                    await reply.update(page(look, 1), board.game_id)
        elif card:
            copy = board.add(Copy(card, message.channel.id, message.id, is_behind=True))
            copy.is_behind |= copy.shown == UNKNOWN
            await self._editor.answer_with(board, copy, reply)

    async def _private_look(
        self, board: Board, audience: Audience, *, is_done: bool
    ) -> Card | None:
        """A question or a menu has done its job. A private copy of a card is nobody's live one."""
        card, interaction = audience.pressed, audience.interaction
        if is_done and audience.done:
            return audience.done
        if card and not audience.is_panel:
            return await self._editor.look(board, card)
        more, table = None, await self._editor.table(board.game_id)
        if card and table and interaction and (card.keeps_more_open or not is_done):
            more = card.more(table, table.player_for(interaction.user.id))
        return more or (done_card() if is_done else None)

    async def _refresh(self, board: Board, audience: Audience) -> list[Copy]:
        """Edit every copy that is behind, and return those whose edit failed."""
        reply, message = audience.reply, audience.message
        pressed = board.copies.get(message.id) if message else None
        if pressed and pressed.is_behind and reply and reply.may_follow_up:
            await self._editor.answer_with(board, pressed, reply)
        now = self._clock()
        due = [c for c in board.copies.values() if c.is_behind and (c.retry_at or now) <= now]
        edits = (self._editor.refresh(board, copy, audience.interaction) for copy in due)
        done = await asyncio.gather(*edits) if due else []
        spared = [copy for copy in board.copies.values() if copy.is_behind and copy.retry_at]
        return spared + [copy for copy, is_done in zip(due, done, strict=True) if not is_done]

    async def _post_live(
        self, board: Board, card: LiveCard, audience: Audience, called: tuple[int, ...] = ()
    ) -> None:
        async with board.posting(card):
            table = await self._editor.table(board.game_id)
            if table is None or (drawn := board.draw(card, table)) is None:
                return
            look = page(drawn, 1)
            board.arriving.append(copy := Copy(card, 0, 0, look.fingerprint, called=called))
            try:
                sent = await self._send(table, with_mentions(look, table, called), audience)
            finally:
                board.arriving.remove(copy)
            if sent is None:
                return
            copy.channel, copy.message, webhook = sent
            copy.token = (webhook, self._clock() + _TOKEN_LIFE) if webhook else None
            board.add(copy)
            self._boards.unsettled[board.game_id] = board
        await self._boards.save(board)

    async def _send(
        self, table: Table, card: Card, audience: Audience
    ) -> tuple[int, int, discord.Webhook | None] | None:
        """Return the new message's channel and id, and the token that posted it if one did."""
        channel, interaction = (
            audience.channel or table.home.channel,
            audience.interaction,
        )
        if audience.reply and interaction:
            with suppress(RequestFailed):
                message = await audience.reply.send(card, table.id, private=False)
                return channel, message, interaction.followup
        if card.file is None:
            with suppress(RequestFailed):
                posted = await self._channels.post(table, channel, card, interaction)
                return channel, posted.id, None
        if audience.reply:
            audience.reply.has_lost_a_post = True
        return None


def _mark_changed(board: Board, outcome: Outcome) -> None:
    """Mark the copies that a step may have changed. Each is compared when its turn comes."""
    before, after = outcome.before, outcome.game
    only_conflicts = outcome.changes_only_conflicts
    moves_dice = any(isinstance(event, Rolled | PoolChanged) for event in outcome.entry.events)
    for copy in (*board.copies.values(), *board.arriving):
        if only_conflicts and not copy.card.follows_conflicts:
            continue
        if copy.is_closed and not _is_open_again(board, copy, outcome):
            continue
        if copy.shown is None:
            drawn = board.draw(copy.card, before)
            copy.shown = page(drawn, 1).fingerprint if drawn else UNKNOWN
        copy.last_look = copy.card.last_look(before, after) or copy.last_look
        copy.is_behind = True
        if moves_dice:
            copy.put_off_until = outcome.entry.at


def _is_open_again(board: Board, copy: Copy, outcome: Outcome) -> bool:
    games = (outcome.game, outcome.before.game)
    return board.live(copy.card) is copy and any(map(copy.card.is_open, games))


def _past_changed(outcome: Outcome) -> list[int]:
    """The results and moments that are told late, or come back with an undone session."""
    was, now = outcome.before.game, outcome.game
    if now.results is was.results and now.moments is was.moments:
        return []
    current = {result.id for result in was.results if not result.has_expired}
    current |= {event.roll.id for event in outcome.entry.events if isinstance(event, Rolled)}
    results = (result for result in now.results if result not in was.results)
    moments = (m for m in now.moments if m not in was.moments and m.id <= was.last_id)
    return [each.id for each in (*results, *moments) if each.id not in current]


def _actor(outcome: Outcome, audience: Audience) -> str:
    """A channel's manager may act without a seat, and so without a name in the game."""
    if audience.interaction:
        return escape(audience.interaction.user.display_name)
    return player_name(outcome.game, outcome.entry.by)
