"""Carrying news from one table of a server to its others."""

import asyncio
import hashlib
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial

from bot.cards.nemesis.tidings import news_line
from bot.delivery.delivery import Delivery
from bot.delivery.forgetting import Forgetting
from bot.discord_api.channels import Channels
from bot.discord_api.fair_queue import Priority
from bot.discord_api.requests import NotPermitted, RequestFailed, TimedOut
from bot.jobs.runner import Jobs
from bot.locales import in_language_of
from bot.storage import look_ups
from bot.storage.shared_villains import SharedVillains, Unheard
from bot.storage.store import SqliteStore
from bot.storage.unreadable import UnreadableGame
from bot.ui.controls import digest
from rules.actions.tidings import HearOf
from rules.engine import Clock, Engine
from rules.model.base import find
from rules.model.refusals import AlreadyDone, NoGame, OutOfDate
from rules.store import Table

log = logging.getLogger(__name__)

_GIVEN_UP_AFTER = timedelta(hours=12)
"""Well within the day for which a step's key keeps a table from hearing the same news twice."""


@dataclass
class Heralds:
    engine: Engine
    store: SqliteStore
    villains: SharedVillains
    jobs: Jobs
    delivery: Delivery
    forgetting: Forgetting
    channels: Channels
    clock: Clock
    _spreading: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def spread(self) -> None:
        """In order. One that is under way carries on until nothing is left."""
        if self._spreading.locked():
            return
        async with self._spreading:
            is_done = False
            try:
                while self.store.has_rumours:
                    self.store.has_rumours = False
                    is_done = all([await self._spread(r) for r in await self.villains.unheard()])
            finally:
                self.store.has_rumours |= not is_done

    async def _spread(self, rumour: Unheard) -> bool:
        with suppress(NoGame, UnreadableGame):
            source = await self.engine.table(rumour.game)
            if source.game.settings.gallery:
                listings = await self.villains.listings(source.home.server, rumour.lineage)
                for game_id, nemesis in listings:
                    with suppress(NoGame, UnreadableGame, AlreadyDone, OutOfDate):
                        await self._tell(rumour, source, game_id, nemesis)
                if not await self._publish(rumour, source):
                    return False
        await self.villains.heard(rumour)
        return True

    async def _tell(self, rumour: Unheard, source: Table, game_id: int, nemesis: int) -> None:
        game = (await self.engine.table(game_id)).game
        if rumour.change == "inherited" or game_id == source.id or not find(game.nemeses, nemesis):
            return
        table = await self.forgetting.carried(source.game.name, source, game_id)
        if rumour.change == "restored":
            hearing = HearOf(nemesis=nemesis, change="undone", table=table, is_restored=True)
        else:
            hearing = HearOf(nemesis=nemesis, change=rumour.change, table=table)
        # Interactions' ids are the other keys, and are never negative.
        key = -int(hashlib.sha256(f"{rumour[:4]} {game_id}".encode()).hexdigest()[:15], 16)
        await self.delivery.show(await self.engine.act(game_id, None, hearing, key=key))

    async def _publish(self, rumour: Unheard, source: Table) -> bool:
        """Return False if it is worth another try."""
        if (channel := await self.villains.news_channel(source.home.server)) is None:
            return True
        entry = await self.jobs.look_up(
            partial(look_ups.entry_at, game_id=source.id, step=rumour.step)
        )
        with in_language_of(source.game):
            card = entry and news_line(source.game, entry, rumour.nemesis)
        try:
            if card:
                place, nonce = self.channels.place(source.home, channel), digest(rumour[:4], 8)
                await self.channels.post(place, source.id, card, Priority.REMINDER, nonce)
        except RequestFailed as failure:
            is_hopeless = failure.is_refusal or isinstance(failure, NotPermitted | TimedOut)
            if (
                not is_hopeless
                and self.clock().timestamp() - rumour.at < _GIVEN_UP_AFTER.total_seconds()
            ):
                return False
            log.warning("gave up on a villain’s news", extra={"facts": {"game": source.id}})
        return True
