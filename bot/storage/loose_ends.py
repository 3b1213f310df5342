"""Journal queries about open loose ends. One that is tied off leaves the index."""

import sqlite3

from bot.chronicle.loose_ends import LooseEnd, OpenEnds, loose_ends
from bot.storage.look_ups import entry_at, page_offset

_CORRECTED = 200
"""A correction moves a loose end to a later step. This many later ones are searched."""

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
    """The loose ends of earlier sessions that are still open, for this session's recap."""
    values = {"game": game_id, "session": session, "most": most}
    ((values["first"],),) = db.execute(_FIRST_STEP, values).fetchall()
    ((count,),) = db.execute(f"SELECT count(*) {_OPEN} AND step < :first", values).fetchall()
    moved = db.execute(_MOVED, values).fetchall() if session > 1 else []
    query = f"SELECT step, subject {_OPEN} AND step < :first {_LATEST} LIMIT :most"
    keys = [*moved, *db.execute(query, values)][:most]
    return OpenEnds(_ends_with(db, game_id, keys), count + len(moved))


def open_ends(db: sqlite3.Connection, game_id: int, on_a_page: int, page: int = 1) -> OpenEnds:
    """One page of the open loose ends, the latest first, or the last page if there are fewer."""
    ((count,),) = db.execute(f"SELECT count(*) {_OPEN}", {"game": game_id}).fetchall()
    query = f"SELECT step, subject {_OPEN} {_LATEST} LIMIT :most OFFSET :skipped"
    values = {"game": game_id, "most": on_a_page, "skipped": page_offset(page, on_a_page, count)}
    return OpenEnds(_ends_with(db, game_id, db.execute(query, values).fetchall()), count)


def open_ends_at(db: sqlite3.Connection, game_id: int, step: int) -> list[LooseEnd]:
    query = f"SELECT subject {_OPEN} AND step = :step"
    keys = {key for (key,) in db.execute(query, {"game": game_id, "step": step})}
    entry = entry_at(db, game_id, step) if keys else None
    return [end for end in loose_ends([entry]) if end.key in keys] if entry else []


def _ends_with(db: sqlite3.Connection, game_id: int, keys: list[tuple[int, str]]) -> list[LooseEnd]:
    return [end for step, key in keys for end in open_ends_at(db, game_id, step) if end.key == key]
