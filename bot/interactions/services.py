"""The long-lived parts of a running bot, wired together once."""

from pathlib import Path

import discord

from bot.delivery.delivery import Delivery
from bot.delivery.forgetting import Forgetting
from bot.delivery.owed_messages import OwedMessages
from bot.discord_api.channels import Channels
from bot.discord_api.emoji import Emoji
from bot.discord_api.images import Images
from bot.discord_api.lateness import Lateness
from bot.jobs.imports import Importer
from bot.jobs.runner import Jobs
from bot.locales import nearest
from bot.storage.database import Database
from bot.storage.eraser import Eraser
from bot.storage.news import NewsChannels
from bot.storage.retention import Retention
from bot.storage.saved_forms import SavedForms
from bot.storage.shared_villains import SharedVillains
from bot.storage.store import SqliteStore
from bot.timing import Timing
from rules.engine import Clock, Engine
from rules.model.dice import Dice
from rules.model.phrases import LanguageCode


class Services:
    def __init__(
        self, client: discord.Client, path: Path, dice: Dice | None, clock: Clock, timing: Timing
    ) -> None:
        self.clock, self.timing = clock, timing
        self.database = Database(path)
        self.store = SqliteStore(self.database, OwedMessages(clock).of_step)
        self.engine = Engine(self.store, dice=dice, clock=clock)
        self.jobs = Jobs(path)
        self.saved_forms = SavedForms(self.database)
        self.eraser = Eraser(self.database, clock)
        self.retention = Retention(self.database)
        self.importer = Importer(path, self.jobs, self.store, self.eraser, self.engine)
        self.villains = SharedVillains(self.database)
        self.news = NewsChannels(self.database)

        self.lateness = Lateness(timing.late_after)
        self.emoji = Emoji(client)
        self.images = Images(self.emoji)
        self.channels = Channels(client, self.images, clock, timing)
        self.delivery = Delivery(self.database, self.engine, self.jobs, self.channels, clock)
        self.forgetting = Forgetting(self.engine, self.store, self.eraser, self.delivery)
        self.forced_language: LanguageCode | None = None
        """Overrides every locale, since the practice table's simulated Discord has only en-US."""

    def language_for(self, locale: discord.Locale | None) -> LanguageCode:
        return self.forced_language or nearest(locale)

    async def delete_game(self, game_id: int) -> None:
        quoting = await self.villains.quoting(game_id)
        async with self.engine.paused(game_id):
            await self.eraser.delete_game(game_id)
        await self.delivery.cache.doubt_quotations(quoting)
