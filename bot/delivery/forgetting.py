"""Forget me, in every game. A text that goes to another table stays within its reach."""

import hashlib
from dataclasses import dataclass
from typing import TypeVar

from bot.delivery.delivery import Delivery
from bot.delivery.looks import readable_table
from bot.storage.eraser import Eraser
from bot.storage.store import SqliteStore
from bot.storage.unreadable import UnreadableGame
from rules.actions.erasure import Enrol, Forget
from rules.engine import Engine
from rules.model.base import NOBODY
from rules.model.invariants import BrokenGame
from rules.model.refusals import NoGame
from rules.model.text import Text
from rules.store import Table

SomeText = TypeVar("SomeText", bound=Text)


@dataclass
class Forgetting:
    engine: Engine
    store: SqliteStore
    eraser: Eraser
    delivery: Delivery

    async def everywhere(self, account: int) -> None:
        """Forget an account in every game. It repeats, as a table may be adopting their Nemesis."""
        while games := await self.store.games_of(account):
            for game_id in games:
                await self._forget_in(game_id, account)

    async def carried(self, text: SomeText, source: Table, game_id: int) -> SomeText:
        """A text under its author's id in another game, so that they can still erase it."""
        if text.by == NOBODY or not text.text:
            return text.but(by=NOBODY)
        linked = (a for a, own in source.players.items() if text.by in source.game.selves(own))
        account = next(linked, _stand_in(source.id, text.by))
        await self.delivery.show(enrolled := await self.engine.act(game_id, account, Enrol()))
        now = await readable_table(self.engine, source.id)
        if now and text.by in now.game.forgotten:
            await self._forget_in(game_id, account)
        return text.but(by=enrolled.entry.by)

    async def _forget_in(self, game_id: int, account: int) -> None:
        authors = await self.eraser.selves_of(game_id, account)
        # First, since after a crash only this game's link would lead to them.
        await self._forget_stand_ins(game_id, authors)
        await self.eraser.record(game_id, authors)
        try:
            outcome = await self.engine.act(game_id, account, Forget())
        except (NoGame, UnreadableGame, BrokenGame):
            async with self.engine.paused(game_id):
                await self.eraser.forget_in_unreadable(game_id, authors)
        else:
            try:
                await self.eraser.blank_journal(game_id, authors)  # Cards are drawn from it.
            finally:
                await self.delivery.show(outcome)
        await self._forget_stand_ins(game_id, authors)  # One may have been enrolled meanwhile.

    async def _forget_stand_ins(self, game_id: int, authors: set[int]) -> None:
        for author in authors:
            await self.everywhere(_stand_in(game_id, author))


def _stand_in(game_id: int, player: int) -> int:
    """The account of an imported player whom nobody has claimed yet. Discord's are not negative."""
    return -int(hashlib.sha256(f"{game_id} {player}".encode()).hexdigest()[:15], 16)
