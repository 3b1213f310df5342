"""Bringing in a character as it stands on paper, with the host's approval."""

from rules.actions.characters import (
    NAME_TAKEN,
    TRAIT_TAKEN,
    TraitList,
    check_may_take_character,
    check_trait_bonus,
    check_trait_count,
    words_used,
)
from rules.actions.cleanup import withdraw_brought
from rules.actions.nemeses import check_has_nemeses, check_nemesis_bonus, enlist, report
from rules.actions.seats import Housekeeping, TakesSeat, take_seat
from rules.actions.step import KeepsUndo, Step
from rules.model import limits
from rules.model.base import find, without
from rules.model.events import BroughtChanged, CharacterChanged
from rules.model.names import check_unique, fold
from rules.model.phrases import N_, _
from rules.model.refusals import NotAllowed, OutOfDate, check_range
from rules.model.rulesets import WORDS_EACH_SESSION
from rules.model.state import BroughtCharacter, Character, Foe, Game, Nemesis, Trait
from rules.model.text import Name, Story


class Bring(TakesSeat):
    """Put a character before the host, in place of the one that they brought earlier."""

    name: str
    pool: int
    story: str = ""
    traits: TraitList = ()
    nemeses: TraitList = ()
    player_name: str = ""

    def apply(self, step: Step) -> None:
        take_seat(step, self.player_name)
        withdraw_brought(step, step.by)
        check_may_take_character(step)
        name = Name.write(self.name, step.by)
        check_unique(name, step.game.characters, NAME_TAKEN)
        check_range(self.pool, 0, limits.POOL, N_("A Pool can be {least} to {most}, not {value}."))
        character = Character(
            id=step.new_id(),
            name=name,
            story=Story.maybe(self.story, step.by),
            pool=self.pool,
            draft=False,
            is_brought=True,
            traits=self._traits(step),
        )
        if words := step.game.ruleset.story_words:
            grown = words + WORDS_EACH_SESSION * (step.game.session > 1)
            character = character.but(story_words=max(grown, words_used(character)))
        brought = BroughtCharacter(
            id=step.new_id(), player=step.by, character=character, nemeses=self._foes(step)
        )
        step.change(papers=(*step.game.papers, brought))
        step.emit(BroughtChanged(change="brought", papers=brought.id))

    def _traits(self, step: Step) -> tuple[Trait, ...]:
        check_trait_count(len(self.traits))
        traits: list[Trait] = []
        for typed, bonus in self.traits:
            check_trait_bonus(bonus)
            check_unique(name := Name.write(typed, step.by), traits, TRAIT_TAKEN)
            traits.append(Trait(id=step.new_id(), name=name, bonus=bonus))
        return tuple(traits)

    def _foes(self, step: Step) -> tuple[Foe, ...]:
        refusal = N_("A character can bring {least} to {most} Nemeses, not {value}.")
        check_range(len(self.nemeses), 0, limits.BROUGHT_NEMESES, refusal)
        foes: list[Foe] = []
        for typed, bonus in self.nemeses:
            check_has_nemeses(step.game)
            check_nemesis_bonus(bonus)
            check_unique(name := Name.write(typed, step.by), foes, N_("“{name}” is listed twice."))
            foes.append(Foe(id=step.new_id(), name=name, bonus=bonus))
        return tuple(foes)


def already_listed(game: Game, foe: Foe) -> Nemesis | None:
    return next((n for n in game.nemeses if fold(n.name.text) == fold(foe.name.text)), None)


class OnBrought(Housekeeping):
    papers: int

    def taken(self, step: Step) -> BroughtCharacter:
        if (brought := find(step.game.papers, self.papers)) is None:
            raise OutOfDate(_("That character no longer waits for approval."))
        step.change(papers=without(step.game.papers, brought.id))
        return brought


class Approve(OnBrought):
    """The character enters play. A Nemesis that is listed already is shared, as it stands."""

    def apply(self, step: Step) -> None:
        self.check_host(step)
        brought = self.taken(step)
        game, player = step.game, brought.player
        if player == game.gm:
            raise NotAllowed(_("The GM holds no character. Hand the game over first to play one."))
        check_unique(brought.character.name, game.characters, NAME_TAKEN)
        character = brought.character
        step.save_character(player, character)
        step.emit(CharacterChanged(change="entered", player=player, character=character))
        for foe in brought.nemeses:
            if shared := already_listed(step.game, foe):
                report(
                    step,
                    shared.but(holders=(*dict.fromkeys((*shared.holders, character.id)),)),
                    "shared",
                )
            else:
                own = Nemesis(
                    id=step.new_id(), name=foe.name, bonus=foe.bonus, holders=(character.id,)
                )
                enlist(step, own, "added")


class Decline(OnBrought, KeepsUndo):
    """Turn down a character from paper. The host may, and so may the player who brought it."""

    def apply(self, step: Step) -> None:
        if (brought := self.taken(step)).player != step.by:
            self.check_host(step)
        step.change(declined=(*step.game.declined, brought))
        step.emit(BroughtChanged(change="declined", papers=self.papers))
