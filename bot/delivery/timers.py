"""The clock's part in play: ending waits, and reminding those whom they wait for."""

from datetime import timedelta

from bot.delivery.delivery import Delivery
from bot.delivery.workers import Workers
from bot.storage.store import SqliteStore
from bot.storage.unreadable import UnreadableGame
from rules.actions.waits import Remind
from rules.engine import Clock, Engine
from rules.model.refusals import NoGame

_AFTER_A_FAULT = timedelta(minutes=5)


class Timers:
    def __init__(
        self, engine: Engine, store: SqliteStore, delivery: Delivery, clock: Clock
    ) -> None:
        self._engine = engine
        self._store = store
        self._delivery = delivery
        self._clock = clock
        self.workers = Workers("waits", self._remind)

    async def start_due(self) -> None:
        self.workers.start(await self._store.due_for_reminders(self._clock()))

    async def _remind(self, game_id: int) -> None:
        try:
            outcome = await self._engine.act(game_id, None, Remind())
        except Exception as fault:
            await self._store.postpone_reminder(game_id, self._clock() + _AFTER_A_FAULT)
            if not isinstance(fault, NoGame | UnreadableGame):
                raise
        else:
            await self._delivery.show(outcome)
