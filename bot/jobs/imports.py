"""Taking in an uploaded game, within its server's quota, or outside a server its importer's."""

import asyncio
from collections import Counter
from collections.abc import Awaitable
from functools import partial
from pathlib import Path

from bot.jobs.runner import Job, Jobs
from bot.storage.eraser import Eraser
from bot.storage.store import SqliteStore, account_bytes, server_bytes
from bot.transfer.json_stream import BadFile, unpacked_size
from bot.transfer.spool import Spool
from rules.actions.importing import Resume
from rules.engine import Engine
from rules.model.phrases import N_, _
from rules.store import Home, Outcome

DEFAULT_QUOTA_MB = 500

_PARSING_COST = 3
"""A byte of a file takes about this many times as long as a byte of the journal."""


class Importer:
    def __init__(
        self, database: Path, jobs: Jobs, store: SqliteStore, eraser: Eraser, engine: Engine
    ) -> None:
        self.quota_mb = DEFAULT_QUOTA_MB
        self._database = database
        self._jobs = jobs
        self._store = store
        self._eraser = eraser
        self._engine = engine
        self._arriving: Counter[int] = Counter()

    async def start(
        self, game_id: int, account: int, home: Home, upload: Awaitable[bytes], resume: Resume
    ) -> Outcome:
        with Spool.beside(self._database) as spool:
            await asyncio.to_thread(spool.upload.write_bytes, await upload)
            await self._check_quota(home, account)
            job = Job(
                partial(spool.parse, game_id), lambda: _PARSING_COST * unpacked_size(spool.upload)
            )
            game = await self._jobs.run(account, job)
            size = Counter({home.server: spool.rows.stat().st_size + len(game.model_dump_json())})
            self._arriving += size
            try:
                await self._check_quota(home, account)
                async with self._eraser.erasing_unless_imported(game_id):
                    for chunk in spool.chunks():
                        await self._store.add_history(chunk)
                    return await self._engine.start(game_id, account, resume, home=home, game=game)
            finally:
                self._arriving -= size

    async def _check_quota(self, home: Home, account: int) -> None:
        if home.is_in_a_server:
            stored = partial(server_bytes, home.server)
            refusal = N_(
                "This server’s games would then take more than the {quota:,} MB that the bot’s "
                "host allows. Erase one that has ended with /poolaris game delete, or ask "
                "for more room."
            )
        else:
            stored = partial(account_bytes, account)
            refusal = N_(
                "Your games outside servers would then take more than the {quota:,} MB that the "
                "bot’s host allows. Erase one with /poolaris game delete, or ask for more room."
            )
        arriving = self._arriving[home.server]
        if await self._jobs.look_up(stored) + arriving > self.quota_mb * 2**20:
            raise BadFile(_(refusal, quota=self.quota_mb))
