"""What the bot's database holds, read from outside its process."""

import asyncio
import json
from collections import Counter

from bot.storage import journal
from bot.storage.files import reading
from bot.storage.store import read_table
from rules.model.events import PoolChanged

PATIENCE = 60


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not (result := condition()):  # noqa: ASYNC110 (another process brings it about)
            await asyncio.sleep(0.02)
    return result


class Ledger:
    def __init__(self, database):
        self.database = database

    def table(self, game_id):
        with reading(self.database) as db:
            return read_table(db, game_id)

    def entries(self, game_id):
        with reading(self.database) as db:
            return journal.entries(db, game_id, journal.Topic.TABLE_TALK)

    def events(self, game_id, kind):
        return [e for entry in self.entries(game_id) for e in entry.events if e.kind == kind]

    def played(self):
        """The ids of the interactions whose steps are committed."""
        with reading(self.database) as db:
            return {key for (key,) in db.execute("SELECT id FROM played_interactions")}

    def has_played(self, interaction):
        with reading(self.database) as db:
            query = "SELECT 1 FROM played_interactions WHERE id = ?"
            return db.execute(query, (interaction.id,)).fetchone() is not None

    async def until_played(self, interaction):
        await eventually(lambda: self.has_played(interaction))

    def owed(self, game_id):
        with reading(self.database) as db:
            return db.execute("SELECT * FROM outbox WHERE game = ?", (game_id,)).fetchall()

    def is_behind(self, game_id):
        """Whether a card of the game is in doubt, or is owed an edit."""
        with reading(self.database) as db:
            query = "SELECT 1 FROM live_messages WHERE game = ? AND behind"
            return db.execute(query, (game_id,)).fetchone() is not None

    def followed_messages(self, game_id):
        """The ids of the messages that the bot has recorded as showing a live card."""
        with reading(self.database) as db:
            rows = db.execute("SELECT body FROM live_messages WHERE game = ?", (game_id,))
            return {message[2] for (body,) in rows for message in json.loads(body)}

    def check_intact(self):
        with reading(self.database) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]

    def check_pools(self, game_id):
        """Each Pool has gone from one journalled move to the next, and stands at the last."""
        pools = Counter()
        for entry in self.entries(game_id):
            for event in entry.events:
                if event.kind == "character_changed" and event.change == "drafted":
                    pools[event.character.id] = event.character.pool
                elif isinstance(event, PoolChanged):
                    assert event.move.before == pools[event.move.who.character]
                    pools[event.move.who.character] = event.move.after
        characters = self.table(game_id).game.characters
        assert {character.id: character.pool for character in characters} == dict(pools)
