"""The loose ends that earlier sessions left open, for a session's recap."""

import sqlite3

from bot.chronicle.loose_ends import OpenEnds
from bot.storage.look_ups import open_ends_at

_CORRECTED = 200
"""A correction moves a loose end to a later step. It is looked for among so many of those."""

_OPEN = "SELECT step, subject FROM event_index WHERE game = :game AND kind = 'loose_end'"
_FIRST_STEP = """coalesce((
    SELECT min(step) FROM journal INDEXED BY story_by_session
    WHERE game = :game AND session = :session AND is_story
), 1e18)"""
_EARLIER = f"""
{_OPEN} AND step < {_FIRST_STEP} UNION ALL
SELECT * FROM ({_OPEN} AND step >= {_FIRST_STEP} ORDER BY step LIMIT {_CORRECTED}) AS later
WHERE (SELECT session FROM journal WHERE game = :game AND step = later.step) < :session
"""


def open_before(db: sqlite3.Connection, game_id: int, session: int, most: int) -> OpenEnds:
    """Of those that are still open. The index does not keep one that has been tied off since."""
    values = {"game": game_id, "session": session, "most": most}
    ((count,),) = db.execute(f"SELECT count(*) FROM ({_EARLIER})", values).fetchall()
    keys = db.execute(f"{_EARLIER} ORDER BY step DESC, subject DESC LIMIT :most", values).fetchall()
    ends = [end for step, key in keys for end in open_ends_at(db, game_id, step) if end.key == key]
    return OpenEnds(ends, count)
