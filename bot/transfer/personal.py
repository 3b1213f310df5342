"""What is kept about one person, as they may download it."""

import json
import sqlite3
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from bot.storage import journal
from bot.storage.files import reading
from bot.storage.journal import Topic
from bot.storage.raw_texts import selves_in, text_of, texts_by
from bot.storage.store import read_table
from bot.storage.unreadable import UnreadableGame
from bot.transfer.export import packed
from bot.ui.card import Attachment
from rules.actions.importing import without_hidden_lists
from rules.model.base import NOBODY
from rules.model.events import Entry
from rules.store import Home

_LINKS = (
    "FROM accounts JOIN games ON id = accounts.game JOIN snapshots USING (game)"
    " WHERE account = ? ORDER BY id"
)


def personal_size(database: Path, account: int) -> int:
    with reading(database) as db:
        games = db.execute(f"SELECT id, length(CAST(body AS BLOB)) {_LINKS}", (account,))
        return sum(size + journal.size(db, game_id, Topic.TABLE_TALK) for game_id, size in games)


def personal_file(
    database: Path, account: int, forms: list[dict[str, str]], room: int
) -> Attachment:
    with reading(database) as db:
        db.execute("BEGIN")
        query = f"SELECT id, server, channel, player, CAST(body AS BLOB) {_LINKS}"
        games = [_part(db, *link) for link in db.execute(query, (account,))]
    record = {"discord_id": str(account), "saved_forms": forms, "games": games}
    text = json.JSONEncoder(ensure_ascii=False, indent=1).iterencode(record)
    return packed("poolaris-your-data.json", (t.encode(errors="replace") for t in text), room)[0]


def _part(
    db: sqlite3.Connection, game_id: int, server: int, channel: int, player: int, stored: bytes
) -> dict[str, object]:
    """One game's part: the link to Discord, the person's own texts, and when they did what."""
    snapshot = text_of(stored)
    selves = selves_in(snapshot, player) - {NOBODY}
    texts, steps = dict.fromkeys(texts_by(snapshot, selves)), []
    for _step, body in journal.mentioning(db, game_id, selves):
        texts.update(dict.fromkeys(texts_by(body, selves)))
        with suppress(ValidationError):
            if (entry := Entry.model_validate_json(body)).by in selves:
                kinds = (event.kind for event in entry.events)
                steps.append(" ".join([entry.at.isoformat(timespec="seconds"), *kinds]))
    seated, character = None, None
    with suppress(UnreadableGame):
        game = read_table(db, game_id).game
        seated = game.seated(player) is not None
        character = without_hidden_lists(game.character_of(player))
    return {
        "server": str(server) if Home(server, channel).is_in_a_server else None,
        # An adopted Nemesis links its author to a game that they may not be able to see.
        "channel": str(channel) if steps else None,
        "player_id": player,
        "seated": seated,
        "character": character.model_dump(mode="json") if character else None,
        "texts": [text for text in texts if text],
        "steps": steps,
    }
