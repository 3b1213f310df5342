"""What is on screen: for each game, the messages that show its live cards."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache

from bot.cards.live import LiveCard
from bot.cards.subjects import card_at
from bot.cards.table.card import TableCard
from bot.discord_api.requests import TimedOut
from bot.storage.card_messages import CardMessage, CardMessages
from bot.storage.files import StorageError
from bot.ui.card import Card
from bot.ui.controls import Address
from bot.ui.markup import link
from rules.engine import CACHED_GAMES
from rules.model.phrases import _, joined
from rules.store import Table

log = logging.getLogger(__name__)

UNKNOWN = 0
"""The fingerprint of a message that may show anything."""


@dataclass(slots=True, eq=False)
class Copy:
    """One message that shows a live card. Of several, the newest is live and the others close."""

    card: LiveCard
    channel: int
    message: int
    shown: int | None = UNKNOWN
    """The fingerprint of what it shows, or None for whatever the game last drew."""
    is_behind: bool = False
    called: tuple[int, ...] = ()
    """The players whom it pinged."""
    is_closed: bool = False
    is_left_behind: bool = False
    put_off_until: datetime | None = None
    last_look: Card | None = None
    token: tuple[discord.Webhook, datetime] | None = None
    """That of the interaction that posted it, and when it expires. Edits through it are free."""
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    has_an_edit_waiting: bool = False
    failing_since: datetime | None = None
    retry_at: datetime | None = None
    late_edits: tuple[TimedOut, ...] = ()

    @property
    def is_owed(self) -> bool:
        return self.is_behind or self.lock.locked() or bool(self.late_edits)


@dataclass(eq=False)
class Board:
    game_id: int
    copies: dict[int, Copy]
    arriving: list[Copy] = field(default_factory=list)
    """Those on their way to Discord, which a step must mark as it does the others."""
    steps_under_way: int = 0
    saved: list[CardMessage] | None = None
    """What the database holds, unless a step has marked it since."""
    deleted: Table | None = None
    """The game as it last stood, once it has been deleted."""
    _posting: WeakValueDictionary[LiveCard, asyncio.Lock] = field(
        default_factory=WeakValueDictionary
    )

    def live(self, card: Address) -> Copy | None:
        same = (copy for copy in self.copies.values() if copy.card == card)
        return max(same, key=lambda copy: copy.message, default=None)

    def add(self, copy: Copy) -> Copy:
        """Take in a message, unless it is known already. It and the live copy cannot both stay."""
        if known := self.copies.get(copy.message):
            known.token = known.token or copy.token
            return known
        if (rival := self.live(copy.card)) and rival.message < copy.message:
            rival.is_behind = True
        if copy.card.is_linked_to and (table := self.live(TableCard())):
            table.is_behind = True
        self.copies[copy.message] = copy
        return copy

    def linked(self, card: Card, table: Table) -> Card:
        """The card with a link after each line that leads to another."""
        if not card.links:
            return card
        unused = list(card.links)

        def with_its_link(text: str) -> str:
            copy = self.live(unused.pop(0)[1]) if unused and unused[0][0] == text else None
            if copy is None:
                return text
            return joined([text, link(_("Go"), table.home.server, copy.channel, copy.message)])

        body = ("\n".join(map(with_its_link, block.split("\n"))) for block in card.body)
        return replace(card, body=tuple(body))

    def draw(self, card: LiveCard, table: Table) -> Card | None:
        drawn = card.draw(table)
        return drawn and self.linked(drawn, table)

    def posting(self, card: LiveCard) -> asyncio.Lock:
        return self._posting.setdefault(card, asyncio.Lock())


class Boards:
    """A board stays in memory until the database says all that is owed on it."""

    def __init__(self, messages: CardMessages) -> None:
        self._messages = messages
        self._in_memory: WeakValueDictionary[int, Board] = WeakValueDictionary()
        self._recent: LRUCache[int, Board] = LRUCache(CACHED_GAMES)
        self.unsettled: dict[int, Board] = {}

    async def of(self, game_id: int) -> Board:
        if (board := self._in_memory.get(game_id)) is None:
            copies = filter(None, map(_copy_of, await self._messages.of(game_id)))
            loaded = Board(game_id, {copy.message: copy for copy in copies})
            board = self._in_memory.setdefault(game_id, loaded)
        self._recent[game_id] = board
        return board

    async def to_change(self, game_id: int) -> Board:
        board = self.unsettled[game_id] = await self.of(game_id)
        return board

    async def save(self, board: Board) -> bool:
        messages = [
            CardMessage(str(c.card), c.channel, c.message, c.is_owed, c.shown == UNKNOWN, c.called)
            for c in board.copies.values()
            if c.is_owed or not c.is_closed
        ]
        if messages == board.saved:
            return True
        mid_step = board.steps_under_way > 0
        board.saved = None if mid_step else messages
        try:
            await self._messages.save(board.game_id, messages, mid_step=mid_step)
        except StorageError:
            board.saved = None
            log.warning("the messages of a game's cards were not saved", exc_info=True)
            return False
        return True

    async def settle(self, board: Board) -> None:
        """Forget the copies that have closed, and let the board go if nothing more is owed."""
        if board.steps_under_way:
            return
        done = [copy for copy in board.copies.values() if copy.is_closed and not copy.is_owed]
        past = [c for c in done if c.card.is_lasting and board.live(c.card) is c]
        for copy in done:
            del board.copies[copy.message]
        if past:
            with suppress(StorageError):
                rows = [(c.card.number, str(c.card), c.channel, c.message) for c in past]
                await self._messages.put_by(board.game_id, rows)
        if not any(copy.is_owed for copy in board.copies.values()):
            self.unsettled.pop(board.game_id, None)
        if not await self.save(board):
            self.unsettled[board.game_id] = board

    async def take_up(self, board: Board, result: int) -> None:
        """Follow a past result's cards again."""
        with suppress(StorageError):
            for copy in map(_copy_of, await self._messages.put_by_for(board.game_id, result)):
                if copy and board.live(copy.card) is None:
                    board.add(copy)

    def forget_last_looks(self) -> None:
        for board in self._in_memory.values():
            for copy in board.copies.values():
                copy.last_look = None


def _copy_of(stored: CardMessage) -> Copy | None:
    if (card := card_at(stored.address)) is None:
        return None
    shown = UNKNOWN if stored.is_behind or stored.is_in_doubt else None
    return Copy(card, stored.channel, stored.message, shown, stored.is_behind, tuple(stored.called))
