"""The clock's part in play: ending waits, and getting each reminder to its players once."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta

from bot.cards.announcement import Ping
from bot.cards.pings import with_mentions
from bot.cards.subjects import announce
from bot.delivery.concurrently import for_each
from bot.discord_api.channels import Channels, NotPermitted
from bot.discord_api.requests import RequestFailed, outcome_of
from bot.interactions.boards import Copy
from bot.interactions.presenter import Presenter
from bot.locales import in_language_of
from bot.storage.reminders import Reminder, Reminders
from bot.storage.store import SqliteStore
from bot.storage.unreadable import UnreadableGame
from bot.ui.controls import digest
from bot.ui.paging import page
from rules.actions.waits import Remind, still_reminded
from rules.engine import Clock, Engine
from rules.model.base import NOBODY
from rules.model.events import Entry
from rules.model.refusals import NoGame
from rules.store import Outcome, Table

log = logging.getLogger(__name__)

_AT_ONCE = 16
_AFTER_A_FAULT = timedelta(minutes=5)
_NONCE_SECONDS = 120
_GIVEN_UP_AFTER = timedelta(days=7)
_UNKNOWN_CHANNEL = 10003


class Reminding:
    def __init__(
        self,
        engine: Engine,
        store: SqliteStore,
        reminders: Reminders,
        presenter: Presenter,
        channels: Channels,
        clock: Clock,
    ) -> None:
        self.has_some_to_send = True
        self._engine = engine
        self._store = store
        self._reminders = reminders
        self._presenter = presenter
        self._channels = channels
        self._clock = clock
        self._under_way: set[tuple[int, int, int]] = set()
        self._refusals: dict[tuple[int, int, int], tuple[int, datetime]] = {}

    async def end_waits(self) -> None:
        await for_each(await self._store.due_for_reminders(self._clock()), self._remind, _AT_ONCE)

    async def send(self) -> None:
        self.has_some_to_send = False
        try:
            await for_each(await self._reminders.owed(), self._send_once, _AT_ONCE)
        except BaseException:
            self.has_some_to_send = True
            raise

    async def send_for(self, game_id: int) -> None:
        """At once, for a step that someone is watching. What fails is left to the next tick."""
        self.has_some_to_send = True
        for reminder in await self._reminders.owed():
            if reminder.game == game_id:
                await self._send_once(reminder)

    async def _send_once(self, reminder: Reminder) -> None:
        if reminder.key not in self._under_way:
            self._under_way.add(reminder.key)
            try:
                await self._send(reminder)
            finally:
                self._under_way.discard(reminder.key)

    async def _remind(self, game_id: int) -> None:
        async def commit() -> Outcome:
            outcome = await self._engine.act(game_id, None, Remind())
            self.has_some_to_send |= bool(outcome.entry.events)
            return outcome

        try:
            with suppress(NoGame):
                await self._presenter.play(game_id, commit)
        except Exception as fault:
            await self._store.postpone_reminder(game_id, self._clock() + _AFTER_A_FAULT)
            if not isinstance(fault, UnreadableGame):
                raise

    async def _send(self, reminder: Reminder) -> None:
        now, in_doubt = self._clock(), reminder.in_doubt_since
        try:
            found = await self._ping_for(reminder)
        except UnreadableGame:
            await self._forget(reminder, because="its game is unreadable")
            return
        if found is None:
            await self._forget(reminder)
        elif in_doubt is not None and abs(now.timestamp() - in_doubt) > _NONCE_SECONDS:
            await self._forget(reminder, because="it may have been sent already")
        elif now - reminder.due_at > _GIVEN_UP_AFTER and reminder.key in self._refusals:
            await self._forget(reminder, because="Discord has refused it for a week")
        elif now < self._refusals.get(reminder.key, (0, now))[1]:
            self.has_some_to_send = True
        else:
            with in_language_of(found[0].game):
                await self._attempt(reminder, *found)

    async def _ping_for(self, reminder: Reminder) -> tuple[Table, Ping] | None:
        """The reminder as it would be worded now, unless it has become moot."""
        with suppress(NoGame):
            table = await self._engine.table(reminder.game)
            if call := still_reminded(table.game, reminder.call, reminder.due_at):
                entry = Entry(
                    step=reminder.step, session=1, at=reminder.due_at, by=NOBODY, events=(call,)
                )
                pings = announce(Outcome(table, table, entry), "").posts
                return next(((table, ping) for ping in pings if isinstance(ping, Ping)), None)
        return None

    async def _attempt(self, reminder: Reminder, table: Table, ping: Ping) -> None:
        """In its own place, or else in the game's channel."""
        place, home = ping.place or table.home.channel, table.home.channel
        failure = await self._post(reminder, table, place, ping)
        if failure and _is_shut_out(failure) and place != home and not ping.is_only_there:
            failure = await self._post(reminder, table, home, ping)
        if failure is None:
            await self._forget(reminder)
            return
        if failure.code == _UNKNOWN_CHANNEL:
            await self._forget(reminder, because="its game's channel is gone")
            return
        self.has_some_to_send = True
        if _is_shut_out(failure):
            # Only a request counts towards a ban, so a missing permission is looked for each time.
            count = self._refusals.get(reminder.key, (0,))[0] + failure.is_refusal
            pause = min(5 * 2**count, 3600) if failure.is_refusal else 0
            self._refusals[reminder.key] = (count, self._clock() + timedelta(seconds=pause))

    async def _post(
        self, reminder: Reminder, table: Table, place: int, ping: Ping
    ) -> RequestFailed | None:
        try:
            self._channels.reach(table.home, place, None)
        except RequestFailed as failure:
            return failure
        if (drawn := ping.card.draw(table)) is None:
            return None
        look = page(drawn, 1)
        card, earlier = with_mentions(look, table, ping.players), reminder.in_doubt_since
        if not await self._reminders.mark_in_doubt(reminder, earlier or self._clock().timestamp()):
            return None
        try:
            posting = self._channels.post(table, place, card, None, digest(reminder.key, 8))
            message = await outcome_of(posting)
        except RequestFailed as failure:
            if not failure.may_have_landed:
                await self._reminders.mark_in_doubt(reminder, earlier)
            return failure
        copy = Copy(ping.card, place, message.id, look.fingerprint, called=ping.players)
        await self._presenter.take_over(table.id, copy)
        return None

    async def _forget(self, reminder: Reminder, because: str = "") -> None:
        if because:
            log.warning(
                "gave up on a reminder", extra={"facts": {"game": reminder.game, "cause": because}}
            )
        self._refusals.pop(reminder.key, None)
        await self._reminders.remove(reminder)


def _is_shut_out(failure: RequestFailed) -> bool:
    return failure.is_refusal or isinstance(failure, NotPermitted)
