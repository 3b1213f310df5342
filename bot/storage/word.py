"""Reading what has become of a table's villains at the gallery's other tables.

`sightings` and `deeds` say which few games matter. Names and oaths are then read from those.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import islice

from bot.chronicle.word import Fall, Sighting, Word
from bot.storage.database import Row
from bot.storage.store import read_table
from bot.storage.unreadable import UnreadableGame
from rules.model.base import find
from rules.model.lineage import lineage_of
from rules.model.state import Nemesis
from rules.model.text import Name, Narration
from rules.store import Table

MOST_TABLES = 3
MOST_VILLAINS = 3

# CROSS keeps SQLite on the villain's own index, where it can stop at the first few rows. For a game
# outside the gallery `:server` is NULL, which it tests once, before it reads any.
_IN_GALLERY = (
    "CROSS JOIN games ON games.id = game AND :server NOTNULL AND server = :server AND gallery"
)
_OWN_DEED = "SELECT ifnull(max(id), 0) FROM deeds WHERE game = :game AND nemesis = :nemesis"
_ANSWERED = f"{_OWN_DEED} AND change IN ('adopted', 'lives_on')"
_UNHEARD = f"change = 'defeated' AND deeds.id > ({_OWN_DEED} AND change = 'called')"
_VICTORS = f"""
SELECT DISTINCT game FROM deeds {_IN_GALLERY}
WHERE lineage = :lineage AND {_UNHEARD} AND game != :game
ORDER BY deeds.id DESC LIMIT {MOST_TABLES + 1}
"""
_DEFEATS = f"""
SELECT game, (
    SELECT count(*) FROM deeds INDEXED BY deeds_by_game
    WHERE game = victor.game AND lineage = :lineage AND {_UNHEARD}
) FROM ({_VICTORS}) AS victor
"""
_HIGHEST = f"""
SELECT bonus FROM sightings {_IN_GALLERY}
WHERE lineage = :lineage AND bonus ORDER BY bonus DESC LIMIT 1
"""
_FALLS = f"""
SELECT game, nemesis, session FROM deeds {_IN_GALLERY}
WHERE lineage = :lineage AND change = 'crossed_off' AND game != :game AND deeds.id > ({_ANSWERED})
ORDER BY deeds.id DESC LIMIT {MOST_TABLES}
"""
_WAS_TOLD = f"SELECT ({_OWN_DEED} AND change = 'told_of_its_end') > ({_ANSWERED})"
_HAVE_LOST_IT = f"""
SELECT game FROM sightings {_IN_GALLERY}
WHERE lineage = :lineage AND bonus IS NULL AND game != :game LIMIT {MOST_TABLES}
"""
_NEWEST_OATH = f"""
SELECT game, nemesis FROM sightings {_IN_GALLERY}
WHERE lineage = :lineage AND oath >= 0 ORDER BY oath DESC LIMIT 1
"""


def word_of(db: sqlite3.Connection, game_id: int, nemeses: Iterable[Nemesis]) -> list[Word]:
    """What other tables have done to each of these Nemeses."""
    return list(map(_Reader(db, game_id).word_of, nemeses))


def news_of(db: sqlite3.Connection, game_id: int, nemeses: Iterable[Nemesis]) -> list[Word]:
    """The same, but only for the first few that were beaten or crossed off elsewhere."""
    words = map(_Reader(db, game_id).word_of, nemeses)
    return list(islice((word for word in words if word.defeats or word.fall), MOST_VILLAINS))


def _readable(db: sqlite3.Connection, game_id: int) -> Table | None:
    with suppress(UnreadableGame):
        return read_table(db, game_id)
    return None


class _Reader:
    def __init__(self, db: sqlite3.Connection, game_id: int) -> None:
        db.execute("BEGIN")  # Or a game might leave the gallery between two reads.
        self._db, self._table = db, read_table(db, game_id)
        self._other = cache(partial(_readable, db))

    def word_of(self, nemesis: Nemesis) -> Word:
        defeats = self._rows(_DEFEATS, nemesis)
        beaten = ((self._other(game_id), times) for game_id, times in defeats[:MOST_TABLES])
        return Word(
            nemesis,
            tuple((table.game.name, times) for table, times in beaten if table),
            len(defeats) > MOST_TABLES,
            max((bonus for (bonus,) in self._rows(_HIGHEST, nemesis)), default=0),
            self._fall(nemesis),
            None if nemesis.encounter is None else self._oath(nemesis),
        )

    def _rows(self, query: str, nemesis: Nemesis) -> list[Row]:
        table = self._table
        values = {
            "server": table.home.server if table.game.is_in_gallery else None,
            "game": table.id,
            "nemesis": nemesis.id,
            "lineage": lineage_of(table.id, nemesis),
        }
        return self._db.execute(query, values).fetchall()

    def _fall(self, nemesis: Nemesis) -> Fall | None:
        settled = [
            table
            for game_id, there, session in self._rows(_FALLS, nemesis)
            if (table := self._other(game_id))
            and (
                table.game.session != session
                or any(heir.forebear == there for heir in table.game.nemeses)
            )
        ]
        if not settled and not self._rows(_WAS_TOLD, nemesis)[0][0]:
            return None
        others = (self._other(game_id) for (game_id,) in self._rows(_HAVE_LOST_IT, nemesis))
        heirs = self._heirs(nemesis, settled or filter(None, others))
        return Fall(settled[0].game.name if settled else None, tuple(heirs))

    def _heirs(self, nemesis: Nemesis, tables: Iterable[Table]) -> Iterator[Sighting]:
        """The villain's heirs at these tables, each once, less those that this table has."""
        lineage = lineage_of(self._table.id, nemesis)
        known = {lineage_of(self._table.id, each) for each in self._table.game.nemeses}
        for table in tables:
            for heir in table.game.nemeses:
                is_heir = any(lineage_of(table.id, each) == lineage for each in heir.ancestors)
                if is_heir and lineage_of(table.id, heir) not in known:
                    known.add(lineage_of(table.id, heir))
                    yield Sighting(table, heir)

    def _oath(self, nemesis: Nemesis) -> tuple[Name, Narration] | None:
        for game_id, there in self._rows(_NEWEST_OATH, nemesis):
            table = None if game_id == self._table.id else self._other(game_id)
            sworn = table and find(table.game.nemeses, there)
            if table and sworn and sworn.defeat and sworn.defeat.oath:
                return table.game.name, sworn.defeat.oath.words
        return None
