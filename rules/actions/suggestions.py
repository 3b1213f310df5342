"""The others' part in a draft: they hear its Story, and note the Traits that they like."""

from collections.abc import Sequence
from datetime import timedelta

from rules.actions.characters import (
    OwnCharacter,
    TraitList,
    check_trait_bonus,
    owner_of,
    redraft,
    still_draft,
)
from rules.actions.step import Action, Bookkeeping, KeepsUndo, Step
from rules.model import limits
from rules.model.attention import is_by_post
from rules.model.events import DraftChanged, Heard
from rules.model.names import IfMissing, check_unique, fold, match
from rules.model.phrases import N_, _
from rules.model.quorum import listeners
from rules.model.refusals import NotAllowed, OutOfDate, check_limit, check_range
from rules.model.state import Character, Game, TellItRound, Trait
from rules.model.text import Name

MINUTE = timedelta(minutes=1)

_SUGGESTION = IfMissing(
    N_("That suggestion is no longer there."), N_("No suggestion is called “{typed}”.")
)


class OnAnothersDraft(Action):
    character: int

    def anothers(self, step: Step) -> tuple[int, Character]:
        owner = owner_of(step, self.character)
        draft = still_draft(step.sheet(owner))
        if owner == step.by:
            raise NotAllowed(_("Suggestions come from the others. Edit your draft to add a Trait."))
        return owner, draft


class SuggestTrait(OnAnothersDraft, Bookkeeping):
    """Note, for all to see, something that one likes in another player's draft."""

    name: str
    bonus: int = 0

    def apply(self, step: Step) -> None:
        owner, draft = self.anothers(step)
        suggestion = _noted(step, self.name, self.bonus)
        check_unique(
            suggestion.name,
            draft.traits + draft.suggestions,
            N_("There is already a Trait or suggestion called “{name}”. Choose another name."),
        )
        _save_within_limit(step, owner, draft.but(suggestions=(*draft.suggestions, suggestion)))
        step.emit(DraftChanged(who=step.who(owner)))


class TakeSuggestion(OwnCharacter, Bookkeeping):
    """Make a suggestion a Trait, with the Bonus that it came with."""

    suggestion: int

    def apply(self, step: Step) -> None:
        draft = still_draft(self.own(step))
        redraft(step, (*draft.traits, match(draft.suggestions, self.suggestion, _SUGGESTION)))


class TellIt(OwnCharacter, KeepsUndo):
    """Begin to tell one's Story. The others have a minute, or by post as long as they need."""

    def apply(self, step: Step) -> None:
        draft = still_draft(self.own(step))
        if draft.hearing:
            raise NotAllowed(_("You are telling it already."))
        if not listeners(step.game, step.by):
            raise NotAllowed(_("Nobody else is here to listen."))
        hearing = TellItRound(deadline=None if is_by_post(step.game) else step.now + MINUTE)
        step.save_character(step.by, draft.but(hearing=hearing))
        step.emit(Heard(change="began", who=step.who(step.by)))


class WriteList(OnAnothersDraft):
    """Hand in one's list, in place of an earlier one. One that comes late is shown at once."""

    traits: TraitList

    def apply(self, step: Step) -> None:
        owner, draft = self.anothers(step)
        refusal = N_("A list has {least} to {most} Traits, one a line, and yours has {value}.")
        check_range(len(self.traits), 1, limits.LISTED_TRAITS, refusal)
        listed = [_noted(step, name, bonus) for name, bonus in self.traits]
        if hearing := draft.hearing:
            others = (trait for trait in hearing.noted if trait.name.by != step.by)
            draft = draft.but(hearing=hearing.but(noted=(*others, *listed)))
        else:
            draft = _with_suggestions(draft, listed)
        _save_within_limit(step, owner, draft)
        step.emit(Heard(change="listed", who=step.who(owner)))


class RevealLists(OwnCharacter):
    """Stop waiting for those who have written no list."""

    def apply(self, step: Step) -> None:
        if self.own(step).hearing is None:
            raise OutOfDate(_("The lists are revealed already."))
        _reveal(step, step.by)


def still_listening(game: Game, teller: int) -> list[int]:
    character = game.character_of(teller)
    if character is None or (hearing := character.hearing) is None:
        return []
    return [player for player in listeners(game, teller) if not hearing.notes_of(player)]


def end_tell_it_rounds(step: Step) -> None:
    """After an action: reveal the lists where the minute is over, or all are in."""
    for player in step.game.everyone:
        if player.character and (hearing := player.character.hearing):
            is_over = hearing.deadline is not None and step.now >= hearing.deadline
            if is_over or not still_listening(step.game, player.id):
                _reveal(step, player.id)


def revealed(character: Character) -> Character:
    if (hearing := character.hearing) is None:
        return character
    return _with_suggestions(character, hearing.noted).but(hearing=None)


def _reveal(step: Step, teller: int) -> None:
    step.save_character(teller, revealed(step.sheet(teller)))
    step.end_undo()  # Or undoing an earlier step would take the lists with it.
    step.emit(Heard(change="revealed", who=step.who(teller)))


def _noted(step: Step, name: str, bonus: int) -> Trait:
    check_trait_bonus(bonus)
    return Trait(id=step.new_id(), name=Name.write(name, step.by), bonus=bonus)


def _with_suggestions(draft: Character, noted: Sequence[Trait]) -> Character:
    """The draft with these suggestions added, less any name that it has already."""
    known, fresh = {fold(trait.name.text) for trait in draft.traits + draft.suggestions}, []
    for trait in noted:
        if (name := fold(trait.name.text)) and name not in known:
            known.add(name)
            fresh.append(trait)
    return draft.but(suggestions=(*draft.suggestions, *fresh))


def _save_within_limit(step: Step, owner: int, draft: Character) -> None:
    hidden = draft.hearing.noted if draft.hearing else ()
    refusal = N_("{name} can have {limit} open suggestions at most.")
    check_limit(len(draft.suggestions + hidden), limits.SUGGESTIONS, refusal, name=draft.name)
    step.save_character(owner, draft)
