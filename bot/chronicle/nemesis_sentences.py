"""What the story says of a Nemesis."""

from collections.abc import Mapping

from bot.chronicle.story_items import Aside, AsideKind
from rules.model import events
from rules.model.phrases import N_, Phrase, _, ngettext
from rules.model.state import PoolMove
from rules.model.text import Name

_DEEDS: dict[events.NemesisChange, str] = {
    "added": N_("{name} is named a Nemesis, at +{bonus}."),
    "adopted": N_("{name} arrives from beyond this story, at +{bonus}."),
    "inherited": N_("{name} rises as heir to a fallen Nemesis, at +{bonus}."),
    "called": N_("{name} appears, at +{bonus}."),
    "defeated": N_("{name} is defeated, and will return at +{bonus}."),
    "escaped": N_("{name} escapes."),
    "fell_elsewhere": N_("{name}, crossed off at another table, falls here too."),
    "lives_on": N_("{name}, crossed off at another table, lives on here."),
    "grown": N_("{name} has grown at other tables, to +{bonus}."),
}


def of_nemesis(
    event: events.NemesisChanged, moves: tuple[PoolMove, ...], known: Mapping[int, Name]
) -> Aside | None:
    if (phrase := _nemesis(event, known)) is None:
        return None
    kind: AsideKind = "listed" if event.change in ("added", "adopted", "edited") else "nemesis"
    return Aside(kind, phrase, moves, nemesis=event.nemesis, moment=event.moment)


def _nemesis(event: events.NemesisChanged, known: Mapping[int, Name]) -> Phrase | None:
    name, bonus = event.name, event.bonus
    match event.change:
        case "inherited" if forebear := known.get(event.forebear or 0):
            template = N_("{name} rises as heir to {forebear}, at +{bonus}.")
            return _(template, name=name, bonus=bonus, forebear=forebear)
        case "edited":
            was = known.get(event.nemesis, name)
            renamed = _("{old} is now known as {new}.", old=was, new=name)
            return renamed if was.text != name.text else None
        case "called" if event.ally:
            template = N_("{name} appears, at +{bonus}, in league with {ally}.")
            return _(template, name=name, bonus=bonus, ally=event.ally)
        case "defeated" if event.victor:
            template = N_("{name} is defeated by {victor}, and will return at +{bonus}.")
            return _(template, name=name, bonus=bonus, victor=event.victor)
        case "defeated" if event.moment:
            template = N_("{name} is defeated by the party, and will return at +{bonus}.")
            return _(template, name=name, bonus=bonus)
        case "crossed_off":
            return ngettext(
                "{name} is crossed off for good, at a cost of {count} die.",
                "{name} is crossed off for good, at a cost of {count} dice.",
                bonus,
                name=name,
            )
        case "shared" | "dropped" | "pledged" | "called_off":
            return None
        case _:
            return _(_DEEDS[event.change], name=name, bonus=bonus)
