"""The baselines: bare discord.py, answering everything with one card. It imports nothing of ours.

`python -m bench.floor CARD` reads the card's components from a JSON file, and builds them anew for
every answer. With `--durable`, it commits one row to SQLite first.
"""

import json
import os
import signal
import sys
from pathlib import Path
from typing import Any

import discord
import yarl
from discord import ComponentType, ui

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


class Floor(discord.Client):
    def __init__(self, card: str) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
        )
        self.card = card
        self.components = json.loads(card)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        view = ui.LayoutView(timeout=None)
        for part in self.components:
            view.add_item(build(part))
        view.stop()  # Or discord.py would keep it, and the floor's memory would flatter the bot's.
        if interaction.message:
            await interaction.response.edit_message(view=view)
        else:
            await interaction.response.send_message(view=view)


class DurableFloor(Floor):
    async def setup_hook(self) -> None:
        import aiosqlite  # Here, so that the bare floor's memory does not include it.

        # In autocommit, so that presses never share a commit.
        self.db = await aiosqlite.connect(os.environ["POOLARIS_DATABASE"], isolation_level=None)
        await self.db.executescript(SCHEMA)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        row = (interaction.channel_id, f"{interaction.id}{self.card}")
        await self.db.execute("REPLACE INTO games VALUES (?, ?)", row)
        await super().on_interaction(interaction)


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["POOLARIS_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["POOLARIS_GATEWAY_URL"])
    signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
    kind = DurableFloor if "--durable" in sys.argv else Floor
    kind(Path(sys.argv[1]).read_text("utf-8")).run(os.environ["DISCORD_TOKEN"])
