"""How each character is remembered, in their player's words."""

from dataclasses import dataclass

from rules.model.events import CharacterChanged, Entry, Noted, events_in, standing
from rules.model.state import Who
from rules.model.text import Narration


@dataclass(frozen=True, slots=True)
class Epilogue:
    who: Who
    prose: Narration


def epilogues(entries: list[Entry]) -> list[Epilogue]:
    """Each character's latest epilogue unless it is blank, in the order of first writing."""
    entries = standing(entries)
    cast = {
        e.character.id: Who(player=e.player, character=e.character.id, name=e.character.name)
        for e in events_in(entries, CharacterChanged)
    }
    latest = {noted.epilogue_of: noted.note for noted in events_in(entries, Noted)}
    return [
        Epilogue(cast[character], prose)
        for character, prose in latest.items()
        if character in cast and prose.text
    ]
