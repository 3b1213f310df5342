"""Erasing again what a restore has brought back, before anything else can read it."""

import sqlite3
from collections import defaultdict
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from bot.storage import erasure_log, journal
from bot.storage.eraser import blank_entries, blank_snapshot, remove_game
from bot.storage.erasure_log import WHOLE_GAME
from bot.storage.files import StorageError, reading, writing
from bot.storage.live_messages import note_step
from bot.storage.store import read_table
from bot.storage.unreadable import UnreadableGame
from bot.ui.controls import key_for
from rules.actions.erasure import Forget
from rules.model.dice import fair_dice
from rules.model.state import FORMAT
from rules.play import play


def replay_erasures(database: Path, log_of: Path, now: datetime) -> None:
    """Apply the erasure log of `log_of` to `database`. Nothing else may be writing to either.

    It also finishes the blanking of journals that a crash has cut short.
    """
    with writing(database) as db, db:
        db.execute("BEGIN IMMEDIATE")
        pending: defaultdict[str, set[int]] = defaultdict(set)
        for key, player in erasure_log.pending_in(db, log_of):
            pending[key].add(player)
        if pending:
            db.execute("DELETE FROM saved_forms")  # Their writers are not known by a game's ids.
            for (game_id,) in db.execute("SELECT id FROM games").fetchall():
                if players := pending.get(key_for(game_id)):
                    _erase(db, game_id, players, now)
        for key, players in pending.items():
            erasure_log.note_done(db, key, players)
        for game_id, authors in journal.being_blanked(db):
            blank_entries(game_id, authors, list(journal.mentioning(db, game_id, authors)), db)


def _erase(db: sqlite3.Connection, game_id: int, players: set[int], now: datetime) -> None:
    if WHOLE_GAME in players:
        remove_game(game_id, db)
        return
    with suppress(UnreadableGame):
        game = read_table(db, game_id).game
        # The highest id is played even if it has no seat here, so that nobody else is given it.
        for player in sorted({p.id for p in game.everyone} & players | {max(players)}):
            game, entry = play(game, Forget(), by=player, now=now, dice=fair_dice)
            if entry.events:
                journal.insert(db, journal.row_of(game_id, entry))
        snapshot = (game_id, FORMAT, game.model_dump_json())
        db.execute("REPLACE INTO snapshots VALUES (?, ?, ?)", snapshot)
        db.execute("UPDATE games SET next_reminder = 0 WHERE id = ? AND NOT ended", (game_id,))
    blank_snapshot(db, game_id, players)
    note_step(db, game_id)


def keep_player_ids(restored: Path, replaced: Path) -> None:
    """Keep each game's `last_player` through a restore, so that no logged id is used again."""
    last, given_out = "iif(json_valid(body), json_extract(body, '$.last_player'), NULL)", []
    with suppress(StorageError), reading(replaced) as db:  # It may be gone, or damaged.
        given_out = db.execute(f"SELECT {last}, game FROM snapshots").fetchall()
    with writing(restored) as db, db:
        db.execute("BEGIN")
        raising = "UPDATE snapshots SET body = json_set(body, '$.last_player', ?1)"
        db.executemany(f"{raising} WHERE game = ?2 AND {last} < ?1", given_out)
