"""The long-lived parts of a running bot, wired together once."""

from pathlib import Path

import discord

from bot.interactions.presenter import Presenter
from bot.jobs.runner import Jobs
from bot.storage.card_messages import CardMessages
from bot.storage.database import Database
from bot.storage.eraser import Eraser
from bot.storage.retention import Retention
from bot.storage.saved_forms import SavedForms
from bot.storage.store import SqliteStore
from rules.engine import Clock, Engine
from rules.model.dice import Dice


class Services:
    def __init__(self, client: discord.Client, path: Path, dice: Dice | None, clock: Clock) -> None:
        self.clock = clock
        self.database = Database(path)
        self.store = SqliteStore(self.database)
        self.engine = Engine(self.store, dice=dice, clock=clock)
        self.jobs = Jobs(path)
        self.saved_forms = SavedForms(self.database)
        self.eraser = Eraser(self.database)
        self.retention = Retention(self.database)
        self.presenter = Presenter(client, self.engine, CardMessages(self.database))

    async def delete_game(self, game_id: int) -> None:
        async with self.engine.paused(game_id):
            await self.eraser.delete_game(game_id)

    async def finish_erasing(self) -> bool:
        """Return whether the database's files are now clean of what was erased."""
        self.presenter.forget_closings()
        return await self.eraser.finish()
