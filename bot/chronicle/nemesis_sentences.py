"""What the story says of a Nemesis."""

from collections.abc import Mapping

from bot.chronicle.story_items import Aside, AsideKind
from rules.model import events
from rules.model.phrases import N_, Phrase, _, ngettext
from rules.model.state import PoolMove
from rules.model.text import Name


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
        case "added":
            return _("{name} is named a Nemesis, at +{bonus}.", name=name, bonus=bonus)
        case "adopted":
            return _(
                "{name} arrives from another table’s story, at +{bonus}.", name=name, bonus=bonus
            )
        case "inherited":
            forebear = known.get(event.forebear or 0)
            template = (
                N_("{name} rises as heir to {forebear}, at +{bonus}.")
                if forebear
                else N_("{name} rises as heir to a fallen Nemesis, at +{bonus}.")
            )
            return _(template, name=name, bonus=bonus, forebear=forebear)
        case "edited":
            was = known.get(event.nemesis, name)
            renamed = _("{old} is now known as {new}.", old=was, new=name)
            return renamed if was.text != name.text else None
        case "called":
            template = (
                N_("{name} appears, at +{bonus}, in league with {ally}.")
                if event.ally
                else N_("{name} appears, at +{bonus}.")
            )
            return _(template, name=name, bonus=bonus, ally=event.ally)
        case "defeated":
            template = (
                N_("{name} is defeated by {victor}, and will return at +{bonus}.")
                if event.victor
                else N_("{name} is defeated, and will return at +{bonus}.")
            )
            return _(template, name=name, bonus=bonus, victor=event.victor)
        case "fell_elsewhere":
            return _("{name}, crossed off at another table, falls here too.", name=name)
        case "lives_on":
            return _("{name}, crossed off at another table, lives on here.", name=name)
        case "escaped":
            return _("{name} escapes.", name=name)
        case "crossed_off":
            return ngettext(
                "{name} is crossed off for good, at a cost of {count} die.",
                "{name} is crossed off for good, at a cost of {count} dice.",
                bonus,
                name=name,
            )
        case "shared" | "dropped" | "pledged" | "called_off":
            return None
