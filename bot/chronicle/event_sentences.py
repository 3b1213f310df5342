"""The sentence for each event that belongs in the story and is not a roll."""

from collections.abc import Mapping

from bot.chronicle.phrases import Phrase, joined
from bot.chronicle.story_items import Aside
from rules.model.events import (
    Adjusted,
    CharacterChanged,
    Claimed,
    Event,
    GameChanged,
    NemesisChanged,
    SessionEnded,
    TraitChanged,
)
from rules.model.rulesets import TOP_UP
from rules.model.state import PoolMove
from rules.model.text import Name
from rules.model.words import n_dice


def aside_for(
    event: Event, moves: tuple[PoolMove, ...], nemeses: Mapping[int, Name]
) -> Aside | None:
    """Tell an event, given the moves that it caused and the Nemeses' names before it."""
    match event:
        case CharacterChanged() if not event.character.draft:
            return _entrance_or_exit(event)
        case Claimed():
            return Aside("claimed", (event.who.name, " is taken up again."))
        case TraitChanged() if phrase := _trait(event):
            return Aside("trait", phrase, moves)
        case NemesisChanged() if phrase := _nemesis(event, nemeses):
            return Aside("nemesis", phrase, moves)
        case Adjusted():
            return Aside("adjusted", _adjustment(event), moves)
        case SessionEnded() if moves:
            return Aside("top_up", _top_up(moves), moves)
        case GameChanged(change="imported"):
            return Aside("imported", ("The game is imported here. All before came from a file.",))
        case GameChanged(change="ended"):
            return Aside("ended", ("Here the story ends.",))
    return None


def _entrance_or_exit(event: CharacterChanged) -> Aside | None:
    name = event.character.name
    match event.change:
        case "entered":
            return Aside(
                "entered", (name, f" enters the story with {n_dice(event.character.pool)}.")
            )
        case "retired":
            return Aside("retired", (name, " leaves the story alive."))
        case "died":
            return Aside("died", (name, " is dead."))
        case "faded":
            return Aside("faded", (name, " fades from the story."))
    return None


def _trait(event: TraitChanged) -> Phrase:
    name, before, after = event.who.name, event.before, event.after
    if before is None:
        bonus = f" at +{after.bonus}" if after and after.bonus else ""
        return (name, " gains the Trait “", after.name, f"”{bonus}.") if after else ()
    if after is None:
        return (name, " gives up the Trait “", before.name, "”.")
    if after.bonus != before.bonus:
        verb = "raises" if after.bonus > before.bonus else "lowers"
        return (name, f" {verb} “", after.name, f"” from +{before.bonus} to +{after.bonus}.")
    if after.name.text != before.name.text:
        return (name, " rewords “", before.name, "” as “", after.name, "”.")
    return ()


def _nemesis(event: NemesisChanged, known: Mapping[int, Name]) -> Phrase:
    name, bonus = event.name, f"+{event.bonus}"
    match event.change:
        case "added":
            return (name, f" is named a Nemesis, at {bonus}.")
        case "adopted":
            return (name, f" arrives from another table’s story, at {bonus}.")
        case "inherited":
            forebear = known.get(event.forebear) if event.forebear is not None else None
            return (name, " rises as heir to ", forebear or "a fallen Nemesis", f", at {bonus}.")
        case "edited" if known.get(event.nemesis, name).text != name.text:
            return (known[event.nemesis], " is now known as ", name, ".")
        case "called":
            return (name, f" appears, at {bonus}.")
        case "defeated":
            return (name, f" is defeated, and will return at {bonus}.")
        case "escaped":
            return (name, " escapes.")
        case "crossed_off":
            return (name, f" is crossed off for good, at a cost of {n_dice(event.bonus)}.")
    return ()


def _adjustment(event: Adjusted) -> Phrase:
    what, sign = ("Pool", "") if event.nemesis is None else ("Bonus", "+")
    change = f"from {sign}{event.before} to {sign}{event.after}"
    return (event.name, f"’s {what} is adjusted {change}: “", event.reason, "”.")


def _top_up(moves: tuple[PoolMove, ...]) -> Phrase:
    names = joined(((move.who.name,) for move in moves), ", ", " and ")
    verb = "is" if len(moves) == 1 else "are"
    return (*names, f" {verb} topped up to {n_dice(TOP_UP)} for the next session.")
