"""The loose ends that earlier sessions left open, for a session's recap."""

import sqlite3

from bot.chronicle.loose_ends import OpenEnds
from bot.storage.look_ups import open_ends_at

_CORRECTED = 200
"""A correction moves a loose end to a later step. It is looked for among so many of those."""

_OPEN = "FROM event_index WHERE game = :game AND kind = 'loose_end'"
_LATEST = "ORDER BY step DESC, subject DESC"
_FIRST_STEP = """
SELECT coalesce(min(step), 1e18) FROM journal INDEXED BY story_by_session
WHERE game = :game AND session = :session AND is_story
"""
_MOVED = f"""
SELECT * FROM (SELECT step, subject {_OPEN} AND step >= :first ORDER BY step LIMIT {_CORRECTED})
AS e WHERE (SELECT session FROM journal WHERE game = :game AND step = e.step) < :session
{_LATEST}
"""


def open_before(db: sqlite3.Connection, game_id: int, session: int, most: int) -> OpenEnds:
    """Of those that are still open. The index does not keep one that has been tied off since."""
    values = {"game": game_id, "session": session, "most": most}
    ((values["first"],),) = db.execute(_FIRST_STEP, values).fetchall()
    ((count,),) = db.execute(f"SELECT count(*) {_OPEN} AND step < :first", values).fetchall()
    moved = db.execute(_MOVED, values).fetchall() if session > 1 else []
    query = f"SELECT step, subject {_OPEN} AND step < :first {_LATEST} LIMIT :most"
    keys = [*moved, *db.execute(query, values)][:most]
    ends = [end for step, key in keys for end in open_ends_at(db, game_id, step) if end.key == key]
    return OpenEnds(ends, count + len(moved))
