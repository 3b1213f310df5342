"""The long-lived parts of a running bot, wired together once."""

from functools import partial
from pathlib import Path

import discord

from bot.discord_api.channels import Channels
from bot.discord_api.emoji import Emoji
from bot.discord_api.images import Images
from bot.interactions.boards import Boards
from bot.interactions.catch_up import CatchUp
from bot.interactions.editor import Editor
from bot.interactions.heralds import Heralds
from bot.interactions.lateness import Lateness
from bot.interactions.presenter import Presenter
from bot.interactions.reminding import Reminding
from bot.jobs.imports import Importer
from bot.jobs.runner import Jobs
from bot.locales import nearest
from bot.storage.card_messages import CardMessages
from bot.storage.database import Database
from bot.storage.directory import Directory
from bot.storage.eraser import Eraser
from bot.storage.reminders import Reminders
from bot.storage.retention import Retention
from bot.storage.saved_forms import SavedForms
from bot.storage.shared_villains import SharedVillains
from bot.storage.store import SqliteStore
from rules.actions.step import Action
from rules.engine import Clock, Engine
from rules.model.dice import Dice
from rules.model.phrases import LanguageCode
from rules.store import Outcome


class Services:
    def __init__(self, client: discord.Client, path: Path, dice: Dice | None, clock: Clock) -> None:
        self.clock = clock
        self.database = Database(path)
        self.store = SqliteStore(self.database)
        self.engine = Engine(self.store, dice=dice, clock=clock)
        self.jobs = Jobs(path)
        self.saved_forms = SavedForms(self.database)
        self.eraser = Eraser(self.database, clock)
        self.retention = Retention(self.database)
        self.importer = Importer(path, self.jobs, self.store, self.eraser, self.engine)
        self.lateness = Lateness()
        self.emoji = Emoji(client)
        self.images = Images(self.emoji)
        self.channels = Channels(client, self.images)
        messages = CardMessages(self.database)
        self.boards = Boards(messages)
        self.editor = Editor(self.engine, self.jobs, self.channels, self.images, clock)
        self.presenter = Presenter(self.boards, self.editor, self.channels, clock)
        self.catch_up = CatchUp(self.boards, self.editor, messages, clock)
        self.reminding = Reminding(
            self.engine, self.store, Reminders(self.database), self.presenter, self.channels, clock
        )
        self.directory = Directory(self.database)
        self.villains = SharedVillains(self.database)
        self.heralds = Heralds(
            self.engine,
            self.store,
            self.villains,
            self.jobs,
            self.presenter,
            self.reminding,
            self.channels,
            clock,
        )
        self.everyone_speaks: LanguageCode | None = None
        """For the practice table, whose simulated Discord calls everyone American."""

    def language_for(self, locale: discord.Locale | None) -> LanguageCode:
        return self.everyone_speaks or nearest(locale)

    async def play_unasked(self, game_id: int, account: int | None, action: Action) -> Outcome:
        """Play a step that no interaction at its table asked for."""
        return await self.presenter.play(
            game_id, partial(self.engine.act, game_id, account, action)
        )

    async def delete_game(self, game_id: int) -> None:
        async with self.engine.paused(game_id):
            await self.eraser.delete_game(game_id)

    async def finish_erasing(self) -> bool:
        """Return whether the database's files are now clean of what was erased."""
        self.boards.forget_last_looks()
        return await self.eraser.finish()
