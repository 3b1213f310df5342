"""The floor: bare discord.py, which commits one row and answers with one card.

`python -m bench.floor CARD` reads the card's components from a JSON file, and builds them anew for
every answer. Presses that arrive during a commit share the next. It imports nothing of ours.
"""

import asyncio
import json
import os
import signal
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import discord
import yarl
from discord import ComponentType, ui

Row = tuple[int | None, str]

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS games (channel INTEGER PRIMARY KEY, body TEXT NOT NULL);
"""


def build(part: dict[str, Any]) -> ui.Item[ui.LayoutView]:
    children = map(build, part.get("components", ()))
    match ComponentType(part["type"]):
        case ComponentType.container:
            return ui.Container(*children, accent_colour=part.get("accent_color"))
        case ComponentType.action_row:
            return ui.ActionRow(*children)
        case ComponentType.text_display:
            return ui.TextDisplay(part["content"])
        case ComponentType.separator:
            return ui.Separator(visible=part["divider"])
        case ComponentType.button:
            style = discord.ButtonStyle(part["style"])
            return ui.Button(label=part["label"], custom_id=part["custom_id"], style=style)
        case ComponentType.select:
            return ui.Select(
                custom_id=part["custom_id"],
                placeholder=part["placeholder"],
                options=[discord.SelectOption(**option) for option in part["options"]],
            )
    raise ValueError(f"the floor cannot build a component of type {part['type']}")


class SharedCommits:
    def __init__(self, path: str) -> None:
        self._db = sqlite3.connect(path, check_same_thread=False)
        self._db.executescript(SCHEMA)
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._waiting: list[tuple[Row, asyncio.Future[None]]] = []
        self._committing: asyncio.Task[None] | None = None

    async def save(self, row: Row) -> None:
        saved = asyncio.get_running_loop().create_future()
        self._waiting.append((row, saved))
        self._committing = self._committing or asyncio.create_task(self._commit_waiting())
        await saved

    async def _commit_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            rows = [row for row, _ in batch]
            await asyncio.get_running_loop().run_in_executor(self._writer, self._commit, rows)
            for _, saved in batch:
                saved.set_result(None)
        self._committing = None

    def _commit(self, rows: list[Row]) -> None:
        with self._db:
            self._db.executemany("REPLACE INTO games VALUES (?, ?)", rows)


class Floor(discord.Client):
    def __init__(self, card: str, database: str) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
        )
        self.card = card
        self.components = json.loads(card)
        self.commits = SharedCommits(database)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.commits.save((interaction.channel_id, f"{interaction.id}{self.card}"))
        view = ui.LayoutView(timeout=None)
        for part in self.components:
            view.add_item(build(part))
        view.stop()  # Or discord.py would keep it, and the floor's memory would flatter the bot's.
        if interaction.message:
            await interaction.response.edit_message(view=view)
        else:
            await interaction.response.send_message(view=view)


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["POOLARIS_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["POOLARIS_GATEWAY_URL"])
    signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
    floor = Floor(Path(sys.argv[1]).read_text("utf-8"), os.environ["POOLARIS_DATABASE"])
    floor.run(os.environ["DISCORD_TOKEN"])
