"""What the journal offers the deck to ask about. Only its latest entries are read."""

import sqlite3
from collections.abc import Iterator

from bot.lore.topics import Past, Topic, is_quotable
from bot.storage.look_ups import latest_with
from bot.storage.loose_ends import open_ends
from rules.model.events import CharacterChanged, Rolled, events_in

_LOOSE_ENDS = 12
_OWN_ROLLS = 4
"""A Trait that was in none of a character's last so many rolls has not been rolled lately."""


def past_of(db: sqlite3.Connection, game_id: int, character: int) -> Past:
    rolls = [
        (entry.step, event.roll)
        for entry in latest_with(db, game_id, "rolled")
        for event in events_in([entry], Rolled)
        if event.roll.who.character == character
    ]
    failures = [Topic("failure", roll.id, step) for step, roll in rolls if roll.facts.is_failure]
    ends = [
        Topic("bargain" if end.bargainer else "note", step=end.step, key=end.key)
        for end in open_ends(db, game_id, _LOOSE_ENDS).shown
        if is_quotable(end.text) and is_quotable(end.bargainer or end.text)
    ]
    traits = frozenset(roll.trait.text for _step, roll in rolls[-_OWN_ROLLS:] if roll.trait)
    return Past((*ends, *failures[-1:], *_the_dead(db, game_id, character)), traits)


def _the_dead(db: sqlite3.Connection, game_id: int, character: int) -> Iterator[Topic]:
    for entry in latest_with(db, game_id, "died"):
        for event in events_in([entry], CharacterChanged):
            dead = event.character
            if event.change == "died" and dead.id != character and is_quotable(dead.name):
                yield Topic("dead", dead.id, entry.step)
