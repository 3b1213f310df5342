"""The messages that show live cards. Only this module changes what is known of them."""

import asyncio
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord

from bot.cards.live import LiveCard
from bot.cards.nemesis.news import NewsCard
from bot.cards.pings import PingCard, with_mentions
from bot.cards.table.card import TableCard
from bot.delivery.backoff import Backoff, backing_off
from bot.discord_api.requests import UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, RequestFailed, TimedOut
from bot.ui.card import Card
from bot.ui.controls import Address
from bot.ui.markup import link
from bot.ui.paging import page
from rules.actions.erasure import erased
from rules.model.events import PoolChanged, Rolled
from rules.model.phrases import _, joined
from rules.model.state import Game
from rules.store import Outcome, Table

UNKNOWN = 0
"""The fingerprint of a message whose content is unknown."""

TOKEN_LIFE = timedelta(minutes=14)

_TIME_TO_CAST = timedelta(minutes=1)
"""How long past a deadline an edit is still put off, for the cast that usually follows."""


class Token(NamedTuple):
    """The webhook of the interaction that posted a message. Discord does not count its edits."""

    webhook: discord.Webhook
    expires_at: datetime


@dataclass(slots=True, eq=False)
class LiveMessage:
    card: LiveCard
    channel: int
    id: int
    pinged: tuple[int, ...] = ()
    shown: int | None = UNKNOWN
    """The fingerprint of what it shows, or None if it was true when it was stored."""
    is_behind: bool = False
    is_closed: bool = False
    is_to_be_deleted: bool = False
    token: Token | None = None
    last_look: Card | None = None
    """How it closes, as drawn by the step that closed it."""
    may_stay: bool = False
    """Whether it has closed, but is not worth a request to the channel."""
    may_wait_until: datetime | None = None
    """Set while all that it has yet to show may wait for a later edit."""
    put_off_until: datetime | None = None
    rests_until: datetime | None = None
    """When its edit, which has been put off, is next worth a look."""
    backoff: Backoff | None = None
    late_edits: tuple[TimedOut, ...] = ()
    edits_queued: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def is_owed(self) -> bool:
        return self.is_behind or self.lock.locked() or bool(self.late_edits)

    def fall_behind(self, *, shows_anything: bool = False, until: datetime | None = None) -> None:
        self.is_behind, self.may_stay = True, False
        self.may_wait_until, self.rests_until = until, None
        if shows_anything:
            self.shown = UNKNOWN

    def compare(self, look: Card, game: Game | None, *, is_closed: bool) -> bool:
        """Return whether it needs an edit to look like this."""
        ping = self.card if is_closed and isinstance(self.card, PingCard) else None
        self.is_to_be_deleted = bool(ping and game and ping.is_deleted_once_closed(game))
        self.is_closed, self.is_behind = is_closed, look.fingerprint != self.shown
        if not self.is_behind:
            self.may_wait_until = self.put_off_until = self.backoff = None
        return self.is_behind

    def put_off(self, until: datetime | None, now: datetime) -> bool:
        """Return whether its edit can still wait, to merge with a later one."""
        if self.shown == UNKNOWN:
            return False
        if until and now < until and self.put_off_until is None:
            self.put_off_until = until + _TIME_TO_CAST
        self.rests_until = self.put_off_until if until else self.may_wait_until
        return now < (self.rests_until or now)

    def stay(self) -> bool:
        """Leave it as it is, if it may be. Return whether it was."""
        if self.may_stay and self.shown != UNKNOWN:
            self.is_behind, self.is_closed = False, True
        return not self.is_behind

    async def wait_for(self, turn: Awaitable[object]) -> None:
        """Await a lock or a turn, counting as a queued edit meanwhile."""
        self.edits_queued += 1
        try:
            await turn
        finally:
            self.edits_queued -= 1

    @contextmanager
    def being_edited_to(self, look: Card) -> Iterator[None]:
        """Track one edit. A step during it puts the message behind again, for the next edit."""
        self.is_behind, earlier, self.shown = False, self.shown, UNKNOWN
        self.may_wait_until = self.rests_until = None
        try:
            yield
        except BaseException as failure:
            self.is_behind = True
            if isinstance(failure, TimedOut):
                self.late_edits += (failure,)
            elif isinstance(failure, RequestFailed) and failure.is_refusal:
                self.shown = earlier
            raise
        self.shown, self.put_off_until, self.backoff = look.fingerprint, None, None

    def drop_token(self) -> None:
        self.token = None

    def check_late_edits(self) -> None:
        """Fall behind once a timed-out edit has ended, since it may have landed on a later one."""
        if self.lock.locked():
            return  # The edit under way would end by recording its own look as the one shown.
        under_way = tuple(edit for edit in self.late_edits if edit.may_still_land())
        if under_way != self.late_edits:
            self.late_edits = under_way
            self.fall_behind(shows_anything=True)


@dataclass(eq=False)
class GameMessages:
    """One game's live messages. Of several that show one card, the newest is live."""

    game_id: int
    server: int
    step: int
    """The latest step that has put them behind."""
    moved_at: int
    by_id: dict[int, LiveMessage]
    deleted: Table | None = None
    """The game as it last stood, once it has been deleted."""
    _needed: dict[LiveCard, int] = field(default_factory=dict)
    _posting: WeakValueDictionary[LiveCard, asyncio.Lock] = field(
        default_factory=WeakValueDictionary
    )

    def live(self, card: Address) -> LiveMessage | None:
        same = [key for key, message in self.by_id.items() if message.card == card]
        return self.by_id[max(same)] if same else None

    def shows(self, card: Address) -> bool:
        message = self.live(card)
        return message is not None and not (message.is_owed or self.is_left_behind(message))

    def behind(self) -> list[LiveMessage]:
        """The messages that are owed an edit. The newest is first, since it is on screen."""
        behind = (message for message in self.by_id.values() if message.is_behind)
        return sorted(behind, key=lambda message: message.id, reverse=True)

    def is_left_behind(self, message: LiveMessage) -> bool:
        return message.id < self.moved_at and not isinstance(message.card, NewsCard)

    def is_resting(self, now: datetime) -> bool:
        """Whether edits are owed, and all of them have been put off until later."""
        owed = [message for message in self.by_id.values() if message.is_owed]
        return bool(owed) and all(now < (message.rests_until or now) for message in owed)

    def posting(self, card: LiveCard) -> asyncio.Lock:
        return self._posting.setdefault(card, asyncio.Lock())

    def draw(self, card: LiveCard, table: Table) -> Card | None:
        drawn = card.draw(table)
        return drawn and self.with_links(drawn)

    def with_links(self, card: Card) -> Card:
        """The card with a link after each line that leads to another."""
        if not card.links:
            return card
        unused = list(card.links)

        def with_its_link(text: str) -> str:
            target = self.live(unused.pop(0)[1]) if unused and unused[0][0] == text else None
            return joined([text, self.link_to(target, _("Go"))]) if target else text

        blocks = (card.head, *card.body)
        head, *body = ("\n".join(map(with_its_link, block.split("\n"))) for block in blocks)
        return replace(card, head=head, body=tuple(body))

    def link_to(self, message: LiveMessage, text: str) -> str:
        return link(text, self.server, message.channel, message.id)

    def add(self, message: LiveMessage) -> LiveMessage:
        """Take in a message, unless it is known already. Return the one that is followed."""
        if known := self.by_id.get(message.id):
            known.token, known.pinged = known.token or message.token, known.pinged or message.pinged
            return known
        if rival := self.live(message.card):  # A deferred reply gets its id before its card.
            (rival if rival.id < message.id else message).fall_behind()
        if message.card.is_linked_to and (table := self.live(TableCard())):
            table.fall_behind(until=table.may_wait_until)
        for ping in self.by_id.values():
            if isinstance(ping.card, PingCard) and ping.card.is_about(message.card):
                ping.fall_behind()
        self.by_id[message.id] = message
        return message

    def note_step(self, outcome: Outcome) -> None:
        """Put behind the messages that a step may have changed. Each is compared in its turn."""
        before, after = outcome.before, outcome.game
        self.step = max(self.step, after.step)
        if outcome.forgotten:
            self._note_erasure(before, after, outcome.forgotten)
            return
        moves_dice = any(isinstance(event, Rolled | PoolChanged) for event in outcome.entry.events)
        for message in self.by_id.values():
            card = message.card
            if outcome.changes_only_conflicts and not card.shows_change(before.game, after):
                continue
            if message.is_closed and not self._may_reopen(message, before.game, after):
                continue
            was_true, waiting = not message.is_owed, message.may_wait_until
            self.note_change(message, before, after)
            message.may_stay = was_true and card.may_stay_as_it_is(before, after)
            if (was_true or waiting) and (wait := card.may_wait_after(outcome)):
                message.fall_behind(until=waiting or outcome.entry.at + wait)
            if moves_dice:
                message.put_off_until = outcome.entry.at

    def _note_erasure(self, before: Table, after: Game, authors: set[int]) -> None:
        """Redraw every message after an erasure, closed ones too, without the authors' words."""
        blank = replace(before, game=erased(before.game, authors))
        for message in self.by_id.values():
            self.note_change(message, before, after)
            message.last_look = message.card.last_look(blank, after)
            message.fall_behind(shows_anything=message.card.may_wait_until(after) is not None)

    def note_change(self, message: LiveMessage, before: Table, after: Game) -> None:
        if message.shown is None:
            drawn = self.draw(message.card, before)
            look = drawn and with_mentions(page(drawn, 1), before, message.pinged)
            message.shown = look.fingerprint if look else UNKNOWN
        if last_look := message.card.last_look(before, after):
            message.last_look = self.with_links(last_look)
        message.fall_behind()

    def note_needed(self, card: LiveCard, place: int) -> None:
        """Note that play needs this card, so that it is posted again if its message is gone."""
        self._needed[card] = place

    def take_missing(self) -> list[tuple[LiveCard, int]]:
        """The needed cards that have no message, each with its place."""
        needed = [(card, place, self.live(card)) for card, place in self._needed.items()]
        self._needed = {card: place for card, place, live in needed if live and live.is_owed}
        return [(card, place) for card, place, live in needed if live is None]

    def note_move(self, moved_at: int) -> None:
        self.moved_at = moved_at

    def note_deletion(self, table: Table) -> None:
        self.deleted = table
        for message in self.by_id.values():
            if not message.is_closed:
                self.note_change(message, table, table.game.but(ended=True, results=(), moments=()))
                message.last_look = message.last_look and replace(message.last_look, controls=())

    def note_failure(self, message: LiveMessage, failure: RequestFailed, now: datetime) -> bool:
        """Record a failed edit. Return whether it is given up until its next change or press."""
        message.backoff = backing_off(message.backoff, failure, now)
        if failure.code in (UNKNOWN_CHANNEL, UNKNOWN_MESSAGE):
            self.forget(message)
        elif message.backoff.is_given_up:
            message.is_behind, message.shown, message.backoff = False, UNKNOWN, None
            return True
        return False

    def forget(self, message: LiveMessage) -> None:
        self.by_id.pop(message.id, None)

    def closed(self) -> list[LiveMessage]:
        """The messages that have closed, and show it."""
        return [each for each in self.by_id.values() if each.is_closed and not each.is_owed]

    def _may_reopen(self, message: LiveMessage, *games: Game) -> bool:
        return self.live(message.card) is message and any(map(message.card.is_open, games))
