"""The edits that are owed: after an outage, a crash or a restore, with no press needed."""

import asyncio

from bot.delivery.concurrently import for_each
from bot.interactions.boards import UNKNOWN, Board, Boards, Copy
from bot.interactions.editor import Editor
from bot.storage.card_messages import CardMessages
from rules.engine import Clock

_GAMES_LOADED_AT_ONCE = 100
_GAMES_EDITED_AT_ONCE = 8
"""Few enough that the cards of tables in play still get their turn at Discord's limit."""


class CatchUp:
    def __init__(
        self, boards: Boards, editor: Editor, messages: CardMessages, clock: Clock
    ) -> None:
        self._boards = boards
        self._editor = editor
        self._messages = messages
        self._clock = clock
        self._loaded_up_to: int | None = 0

    @property
    def has_work(self) -> bool:
        return self._loaded_up_to is not None or bool(self._boards.unsettled)

    async def run(self) -> None:
        await self._load_what_an_earlier_process_owed()
        try:
            await for_each(self._boards.unsettled.values(), self._edit, _GAMES_EDITED_AT_ONCE)
        finally:
            await self.settle()

    async def _edit(self, board: Board) -> None:
        for copy in self._due(board):
            await self._editor.refresh(board, copy, None)

    async def settle(self) -> None:
        """Store exactly what is owed, so that the next start repeats no edit."""
        await asyncio.gather(*map(self._boards.settle, list(self._boards.unsettled.values())))

    async def _load_what_an_earlier_process_owed(self) -> None:
        if self._loaded_up_to is not None:
            games = await self._messages.games_behind(self._loaded_up_to, _GAMES_LOADED_AT_ONCE)
            for game_id in games:
                await self._boards.to_change(game_id)
            self._loaded_up_to = games[-1] if len(games) == _GAMES_LOADED_AT_ONCE else None

    def _due(self, board: Board) -> list[Copy]:
        now = self._clock()
        for copy in board.copies.values():
            under_way = tuple(edit for edit in copy.late_edits if edit.may_still_land())
            if under_way != copy.late_edits:  # One may have landed on top of a later one.
                copy.late_edits, copy.shown, copy.is_behind = under_way, UNKNOWN, True
        return [c for c in board.copies.values() if c.is_behind and (c.retry_at or now) <= now]
