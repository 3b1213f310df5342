"""Someone who hosts the bot: a folder, a shell, and a loopback Discord."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from bot.storage.schema import migrate
from tests.ledger import PATIENCE, eventually
from tests.loopback import BotProcess

POOLARIS = [sys.executable, "-m", "bot"]
OLD_DATABASE = Path(__file__).parents[1] / "samples" / "format-1.db"


@dataclass
class Ended:
    code: int
    stdout: str
    stderr: str

    @property
    def complaint(self):
        """The one sentence of a command that failed."""
        assert self.code > 0, self
        (sentence,) = self.stderr.splitlines()
        assert sentence.endswith(".")
        assert ". " not in sentence
        return sentence


class Host:
    def __init__(self, discord, folder):
        self.folder = folder
        self.program = POOLARIS
        self.bot = BotProcess.unhurried(discord, folder)
        self.database = self.bot.database
        self.backups = folder / "poolaris-backups"
        self.shell = folder / "shell"
        self.shell.mkdir()
        self._discord = discord

    async def poolaris(self, *arguments, **settings):
        """Run a subcommand to its end, on the bot's database. A setting of None is unset."""
        process = await self.begin(*arguments, **settings)
        return Ended(await process.exited(), process.stdout, process.stderr)

    async def begin(self, *arguments, **settings):
        command = [*self.program, *map(str, arguments)]
        env = {"POOLARIS_DATABASE": self.database, "XDG_DATA_HOME": self.folder} | settings
        for output in self.shell.glob("*.log"):
            output.unlink()
        process = BotProcess(self._discord, self.shell, command, env=env)
        await process.start(wait=False)
        return process

    def has_a_campaign(self):
        shutil.copyfile(OLD_DATABASE, self.database)
        migrate(self.database)
        shutil.rmtree(self.backups)

    @property
    def log(self):
        return [json.loads(line) for line in self.bot.stderr.split("\n")[:-1]]

    async def logged(self, words):
        return await eventually(lambda: [line for line in self.log if words in line["message"]])


def query(database, sql):
    with closing(sqlite3.connect(database, isolation_level=None, timeout=PATIENCE)) as connection:
        return connection.execute(sql).fetchall()
