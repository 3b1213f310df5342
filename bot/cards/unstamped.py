"""Controls from releases that did not stamp their terms on them. The journal has to say instead."""

from bot.cards.character.card import CharacterCard
from bot.cards.conflict.card import ConflictCard
from bot.cards.door.card import DoorCard
from bot.cards.live import LiveCard
from bot.cards.nemesis.card import NemesisCard
from bot.cards.nemesis.crossing_off import CollectionCard, FallenCard
from bot.cards.result.card import ResultCard
from bot.ui.controls import Control
from rules.model import events
from rules.model.events import Event


def changes_terms(card: LiveCard, control: Control, event: Event) -> bool:
    """Whether an event changed what a player agrees to by using this control of a card."""
    verb = control.verb
    match card, event:
        case ConflictCard(), events.ConflictChanged() if event.conflict == card.number:
            dice_changed = event.change in ("gambled", "given")
            return event.change in ("declared", "bargained") or (dice_changed and verb == "cast")
        case ConflictCard(), events.Voted() if event.conflict == card.number:
            return verb == "cast"
        case ConflictCard() | DoorCard(), events.SeatChanged(change="left" | "removed" | "away"):
            return verb in ("cast", "final_roll")
        case DoorCard(), events.DoorChanged() if event.door == card.number:
            return event.change == "opened" or verb == "final_roll"
        case ResultCard(), events.Rolled():
            return event.roll.id == card.number
        case CharacterCard(), events.DraftChanged() if event.who.character == card.number:
            return verb in ("ready", "set_bonus")
        case NemesisCard() | CollectionCard() | FallenCard(), _:
            return _changes_nemesis(control.arguments[0], event)
    return False


def _changes_nemesis(nemesis: str, event: Event) -> bool:
    match event:
        case events.NemesisChanged(change="called" | "escaped" | "pledged" | "called_off"):
            return False
        case events.NemesisChanged() | events.Adjusted():
            return str(event.nemesis) == nemesis
        case events.Undone():
            return True
    return False
