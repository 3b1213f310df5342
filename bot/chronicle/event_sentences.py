"""What the story says of each event."""

from collections.abc import Mapping, Sequence

from bot.chronicle.nemesis_sentences import of_nemesis
from bot.chronicle.story_items import Aside
from rules.model import events
from rules.model.phrases import N_, Phrase, _, listed, ngettext
from rules.model.rulesets import TOP_UP
from rules.model.state import PoolMove
from rules.model.text import Line, Name

_WORD_OF = {
    "defeated": N_("Word comes from {game}: {name} has been defeated there."),
    "crossed_off": N_("Word comes from {game}: {name} has been crossed off there."),
    "undone": N_("Word comes from {game}: the last news of {name} was a mistake."),
}


def aside_for(
    event: events.Event, moves: tuple[PoolMove, ...], nemeses: Mapping[int, Name]
) -> Aside | None:
    """Tell an event, given the dice that it moved and the Nemeses' names before it."""

    match event:
        case events.CharacterChanged():
            return None if event.character.draft else _entrance_or_exit(event)
        case events.Claimed():
            taken_up = _("{name} is taken up again.", name=event.who.name)
            return Aside("claimed", taken_up, character=event.who.character)
        case events.TraitChanged():
            change = _with_reason(_trait(event), event.why)
            return Aside("trait", change, moves, event.who.character) if change else None
        case events.TiedOff():
            return Aside("tied_off", _("A loose end is resolved."), prose=event.text)
        case events.NemesisChanged():
            return of_nemesis(event, moves, nemeses)
        case events.WordCame():
            return Aside("word", _(_WORD_OF[event.change], name=event.name, game=event.table))
        case events.Adjusted():
            return Aside("adjusted", _adjustment(event), moves)
        case events.SessionEnded():
            return Aside("top_up", _top_up(moves), moves) if moves else None
        case events.GameChanged():
            return _import_or_end(event)
        case (
            events.Rolled()
            | events.Narrated()
            | events.ResultChanged()
            | events.Noted()
            | events.SceneOpened()
            | events.WrittenUp()
        ):
            return None  # `story` puts these together.
        case (
            events.PoolChanged()
            | events.SettingsChanged()
            | events.SeatChanged()
            | events.DraftChanged()
            | events.Heard()
            | events.RollRequestChanged()
            | events.SceneChanged()
            | events.BroughtChanged()
            | events.RollCalled()
            | events.ConflictChanged()
            | events.Voted()
            | events.Reminded()
            | events.DoorChanged()
            | events.Undone()
        ):
            return None  # Table talk, which is no part of the story.


def _import_or_end(event: events.GameChanged) -> Aside | None:
    match event.change:
        case "started" | "moved":
            return None
        case "imported":
            return Aside("imported", _("The game is imported here. All before came from a file."))
        case "ended":
            return Aside("ended", _("Here the story ends."))


def _entrance_or_exit(event: events.CharacterChanged) -> Aside | None:
    name, pool = event.character.name, event.character.pool
    match event.change:
        case "entered" if event.character.is_brought:
            phrase = ngettext(
                "{name} is brought in from play on paper, with {count} die.",
                "{name} is brought in from play on paper, with {count} dice.",
                pool,
                name=name,
            )
        case "entered":
            phrase = entrance([name])
        case "retired":
            phrase = _("{name} leaves the story alive.", name=name)
        case "died":
            phrase = _("{name} is dead.", name=name)
        case "faded":
            phrase = _("{name} fades from the story.", name=name)
        case "drafted" | "edited":
            return None
    return Aside(event.change, phrase, character=event.character.id)


def entrance(names: Sequence[object]) -> Phrase:
    return ngettext(
        "{names} enters the story.", "{names} enter the story.", len(names), names=listed(names)
    )


def _with_reason(change: Phrase | None, why: Line | None) -> Phrase | None:
    return _("{change} Why: {why}", change=change, why=why) if change and why else change


def _trait(event: events.TraitChanged) -> Phrase | None:
    name, before, after = event.who.name, event.before, event.after
    if after is None:
        template = N_("{name} gives up the Trait “{trait}”.")
        return _(template, name=name, trait=before.name) if before else None
    if before is None and after.bonus:
        template = N_("{name} gains the Trait “{trait}” at +{bonus}.")
        return _(template, name=name, trait=after.name, bonus=after.bonus)
    if before is None:
        return _("{name} gains the Trait “{trait}”.", name=name, trait=after.name)
    if after.bonus != before.bonus:
        template = (
            N_("{name} raises “{trait}” from +{before} to +{after}.")
            if after.bonus > before.bonus
            else N_("{name} lowers “{trait}” from +{before} to +{after}.")
        )
        return _(template, name=name, trait=after.name, before=before.bonus, after=after.bonus)
    if after.name.text != before.name.text:
        return _("{name} rewords “{old}” as “{new}”.", name=name, old=before.name, new=after.name)
    return None


def _adjustment(event: events.Adjusted) -> Phrase:
    if not event.reason.text:
        template = (
            N_("{name}’s Pool is adjusted from {before} to {after}.")
            if event.nemesis is None
            else N_("{name}’s Bonus is adjusted from +{before} to +{after}.")
        )
        return _(template, name=event.name, before=event.before, after=event.after)
    template = (
        N_("{name}’s Pool is adjusted from {before} to {after}: “{reason}”.")
        if event.nemesis is None
        else N_("{name}’s Bonus is adjusted from +{before} to +{after}: “{reason}”.")
    )
    return _(template, name=event.name, before=event.before, after=event.after, reason=event.reason)


def _top_up(moves: tuple[PoolMove, ...]) -> Phrase:
    return ngettext(
        "{names} is topped up to {pool} dice for the next session.",
        "{names} are topped up to {pool} dice for the next session.",
        len(moves),
        names=listed(move.who.name for move in moves),
        pool=TOP_UP,
    )
