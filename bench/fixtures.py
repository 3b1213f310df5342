"""Databases in the real schema, written in bulk. Games are numbered from 0."""

import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

from bench.campaign import ARCH_ENEMY, PLAYERS, Campaign
from bot.storage import journal
from bot.storage.database import Database
from bot.storage.schema import migrate
from bot.storage.store import SqliteStore
from rules.actions.nemeses import AddNemesis, AdoptNemesis, CallNemesis, DefeatNemesis
from rules.actions.settings import ChangeSettings
from rules.engine import Engine
from rules.model import invariants
from rules.model.lineage import lineage_of
from rules.model.state import FORMAT

SERVER = 700_000_000_000_000_000


def game_id(number: int) -> int:
    return 710_000_000_000_000_000 + number


def channel_id(number: int) -> int:
    return 720_000_000_000_000_000 + number


def account_id(number: int, player: int) -> int:
    return 730_000_000_000_000_000 + 10 * number + player


def write_database(path: Path, games: int, conflicts: int, kind: type[Campaign] = Campaign) -> None:
    """Game 0 is a campaign of `conflicts`, with its whole journal."""
    migrate(path)
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA journal_mode = OFF")
        campaign = kind()
        journal.insert_all(_rows(campaign), db)
        for _ in range(conflicts):
            campaign.play_conflict()
            journal.insert_all(_rows(campaign), db)
        _store(db, campaign, range(1))
        db.commit()
    add_games(path, games)


def add_games(path: Path, games: int) -> None:
    """All after game 0: mid-session, with a result for each player and one conflict's journal."""
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA journal_mode = OFF")
        usual, others = Campaign(), range(1, games)
        for _ in PLAYERS:
            usual.play_conflict()
        rows = _rows(usual)
        for number in others:
            for row in rows:
                journal.insert(db, row._replace(game=game_id(number)))
        _store(db, usual, others)
        db.commit()
        db.execute("PRAGMA journal_mode = WAL")


async def write_shared_villain(path: Path, games: int, last_words: str = "I will return.") -> None:
    """Game 0 lists `ARCH_ENEMY` and has never called it. Every other has adopted and beaten it."""
    write_database(path, games, 1)
    await (database := Database(path)).open()
    engine = Engine(SqliteStore(database, owed_by=lambda _outcome: []))
    host, *guests = (partial(engine.act, game_id(n), account_id(n, 1)) for n in range(games))
    await host(ChangeSettings(gallery=True))
    (villain,) = (await host(AddNemesis(name=ARCH_ENEMY, party=True))).game.nemeses
    lineage = lineage_of(game_id(0), villain)
    for play in guests:
        await play(ChangeSettings(gallery=True))
        await play(AdoptNemesis(lineage=lineage, name=villain.name, about=None, bonus=1))
        await play(CallNemesis(nemesis=ARCH_ENEMY))
        await play(DefeatNemesis(nemesis=ARCH_ENEMY, text=last_words))
    await database.close()


def _rows(campaign: Campaign) -> list[journal.JournalRow]:
    return [journal.row_of(game_id(0), entry) for entry in campaign.latest]


def _store(db: sqlite3.Connection, campaign: Campaign, numbers: range) -> None:
    invariants.check(campaign.game)
    snapshot = campaign.game.model_dump_json()
    db.executemany(
        "INSERT INTO games (id, server, channel) VALUES (?, ?, ?)",
        ((game_id(n), SERVER, channel_id(n)) for n in numbers),
    )
    db.executemany(
        "INSERT INTO snapshots (game, format, body) VALUES (?, ?, ?)",
        ((game_id(n), FORMAT, snapshot) for n in numbers),
    )
    db.executemany(
        "INSERT INTO accounts (game, account, player) VALUES (?, ?, ?)",
        ((game_id(n), account_id(n, player), player) for n in numbers for player in PLAYERS),
    )
