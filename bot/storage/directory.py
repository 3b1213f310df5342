"""A server's games, as far as they can be listed without loading them."""

from typing import NamedTuple

from bot.storage.database import Database


class Listed(NamedTuple):
    id: int
    channel: int
    parent: int | None
    is_own: bool
    """Whether it knows the person who asks. They may have left it since, or never sat down."""


class Directory:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def games_in(self, server: int, account: int) -> list[Listed]:
        """Those that are running first, and the newest first among them."""
        rows = await self._database.read(
            "SELECT id, channel, parent, EXISTS ("
            " SELECT 1 FROM accounts WHERE game = games.id AND account = ?"
            ") FROM games WHERE server = ? ORDER BY ended, id DESC",
            account,
            server,
        )
        return [Listed(*row) for row in rows]

    async def note_parent(self, game_id: int, channel: int, parent: int) -> None:
        update = "UPDATE games SET parent = ?3 WHERE id = ?1 AND channel = ?2 AND parent IS NOT ?3"
        await self._database.execute(update, game_id, channel, parent)
