"""Every character who entered play, as they were last seen."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.model import limits
from rules.model.base import put, without
from rules.model.events import CharacterChanged, Claimed, Entry, Event, PoolChanged, TraitChanged
from rules.model.state import Character, Game

Fate = Literal["died", "retired", "faded"]


@dataclass(frozen=True, slots=True)
class Role:
    """A character's sheet, their latest player, and the session in which they met their fate."""

    character: Character
    player: int
    fate: Fate | None = None
    left_in: int | None = None


def cast_of(entries: list[Entry], present: Game | None) -> list[Role]:
    """Every character, the living first. `present` overrides the journal, which may be partial."""
    roles: dict[int, Role] = {}
    for entry in entries:
        for event in entry.events:
            if role := _after(event, entry.session, roles):
                roles[role.character.id] = role
    for player in present.everyone if present else ():
        if player.character and not player.character.draft:
            roles[player.character.id] = Role(player.character, player.id)
    return sorted(roles.values(), key=lambda role: role.fate is not None)


def _after(event: Event, session: int, roles: dict[int, Role]) -> Role | None:
    match event:
        case CharacterChanged() if not event.character.draft:
            if event.change in ("died", "retired", "faded"):
                return Role(event.character, event.player, event.change, session)
            return Role(event.character, event.player)
        case Claimed() if role := roles.get(event.who.character):
            return replace(role, player=event.who.player)
        case PoolChanged() if role := roles.get(event.move.who.character):
            return replace(role, character=role.character.but(pool=event.move.after))
        case TraitChanged() if role := roles.get(event.who.character):
            traits = role.character.traits
            if event.after:
                traits = put(traits, event.after)[-limits.TRAITS :]
            elif event.before:
                traits = without(traits, event.before.id)
            return replace(role, character=role.character.but(traits=traits))
    return None
