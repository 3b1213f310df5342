"""Characters: the draft, entering play, editing and retiring."""

import re
from collections.abc import Iterable, Sequence

from rules.actions.cleanup import end_character
from rules.actions.seats import TakesSeat, take_seat
from rules.actions.step import Action, Bookkeeping, KeepsUndo, Step
from rules.model import limits
from rules.model.base import find, without
from rules.model.events import CharacterChanged, DraftChanged
from rules.model.names import IfMissing, check_unique, fold, match, same_words
from rules.model.phrases import N_, _, either, ngettext
from rules.model.refusals import (
    BadText,
    NotAllowed,
    OutOfDate,
    OutOfRange,
    check_limit,
    check_range,
    still_there,
)
from rules.model.state import Character, Game, Trait
from rules.model.text import Line, Name, Story

TraitList = tuple[tuple[str, int], ...]
Played = tuple[int, Character]

OWN_TRAIT = IfMissing(
    N_("That Trait is no longer there."), N_("No Trait of yours is called “{typed}”.")
)
TRAIT_TAKEN = N_("There is already a Trait called “{name}”. Choose another name.")

NAME_TAKEN = N_("There is already a character called “{name}”. Choose another name.")
_HTTPS_ADDRESS = re.compile(
    r"https://([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]+(:\d{1,4})?([/?#][!-~]*)?",
    re.IGNORECASE | re.ASCII,
)
_DISCORD_UPLOAD = re.compile(
    r"(https://(?:cdn|media)\.discordapp\.(?:com|net)/(?:ephemeral-)?attachments/[^?#]*)\?(\S*)",
    re.IGNORECASE | re.ASCII,
)
_SIGNATURE = ("ex", "is", "hm", "")  # Discord's links also have parameters with no name.


class CreateCharacter(TakesSeat):
    """Begin a draft, taking a seat as `player_name` if need be."""

    name: str
    story: str = ""
    traits: TraitList = ()
    player_name: str = ""

    def apply(self, step: Step) -> None:
        take_seat(step, self.player_name)
        check_may_take_character(step)
        ruleset = step.game.ruleset
        name = Name.write(self.name, step.by)
        check_unique(name, step.game.characters, NAME_TAKEN)
        character = Character(
            id=step.new_id(),
            name=name,
            story=Story.maybe(self.story, step.by),
            story_words=ruleset.story_words,
            pool=ruleset.starting_pool,
        )
        _check_story_words(character)
        step.save_character(step.by, character)
        step.emit(CharacterChanged(change="drafted", player=step.by, character=character))
        redraft(step, _written_traits(step, self.traits))


class OwnCharacter(Action):
    """An action on one's own character. A button also says which character it was made for."""

    character: int | None = None

    def own(self, step: Step) -> Character:
        if self.character is not None:
            owner = owner_of(step, self.character)
            if owner != step.by:
                raise NotAllowed(
                    _("That is {player}’s character, not yours.", player=step.game.name_of(owner))
                )
        return step.character


class EditCharacter(OwnCharacter, KeepsUndo):
    """Rewrite the name, Story and portrait address, and the Traits that one wrote for a draft."""

    name: str
    story: str = ""
    portrait: str = ""
    traits: TraitList | None = None

    def apply(self, step: Step) -> None:
        was = self.own(step)
        name = Name.write(self.name, step.by, was.name)
        check_unique(name, (c for c in step.game.characters if c.id != was.id), NAME_TAKEN)
        portrait = _written_portrait(self.portrait, step.by, was.portrait)
        story = Story.maybe(self.story, step.by, was.story)
        character = was.but(name=name, story=story, portrait=portrait)
        _check_story_words(character)
        step.save_character(step.by, character)
        if was.draft:
            redraft(step, was.traits if self.traits is None else _written_traits(step, self.traits))
            if step.character.traits != was.traits:
                step.end_undo()
        elif self.traits is None:
            step.emit(CharacterChanged(change="edited", player=step.by, character=character))
        else:
            raise NotAllowed(
                _("{name} has entered play, so Traits now change one at a time.", name=was.name)
            )


class SetDraftBonus(OwnCharacter, Bookkeeping):
    """Give a draft's Trait any Bonus, or drop it with `None`."""

    trait: int
    bonus: int | None

    def apply(self, step: Step) -> None:
        draft = still_draft(self.own(step))
        trait = match(draft.traits, self.trait, OWN_TRAIT)
        if self.bonus is None:
            redraft(step, without(draft.traits, trait.id))
        else:
            check_trait_bonus(self.bonus)
            redraft(step, [t.but(bonus=self.bonus) if t is trait else t for t in draft.traits])


class Ready(OwnCharacter):
    """Bring a draft into play. Its free changes end."""

    def apply(self, step: Step) -> None:
        still_draft(self.own(step))
        enter_play(step)


class Retire(OwnCharacter):
    """Let a character leave the story alive."""

    def apply(self, step: Step) -> None:
        self.own(step)
        step.character_clear_of_door()
        end_character(step, step.by, "retired")


def check_may_take_character(step: Step) -> None:
    step.check_may_play()
    if held := step.game.character_of(step.by):
        raise NotAllowed(_("You already play {name}. Edit or retire them first.", name=held.name))


def played(game: Game, character: int) -> Played | None:
    held = ((player.id, player.character) for player in game.everyone if player.character)
    return next(((player, sheet) for player, sheet in held if sheet.id == character), None)


def owner_of(step: Step, character: int) -> int:
    return still_there(played(step.game, character), N_("That character has left the story."))[0]


def redraft(step: Step, traits: Sequence[Trait]) -> None:
    """Give the actor's draft these Traits. Its Pool is what their price leaves."""
    draft, ruleset = step.character, step.game.ruleset
    check_trait_count(len(traits))
    for index, trait in enumerate(traits):
        check_unique(trait.name, traits[:index], TRAIT_TAKEN)
    price = sum(ruleset.price(trait.bonus) for trait in traits)
    if price > ruleset.starting_pool:
        cost = ngettext(
            "Those Bonuses would cost {count} die, and a new character has {pool}.",
            "Those Bonuses would cost {count} dice, and a new character has {pool}.",
            price,
            pool=ruleset.starting_pool,
        )
        raise OutOfRange(cost, _(ruleset.price_rule))
    taken = {fold(trait.name.text) for trait in traits}
    suggestions = tuple(s for s in draft.suggestions if fold(s.name.text) not in taken)
    step.save_character(step.by, draft.but(traits=tuple(traits), suggestions=suggestions))
    event = DraftChanged(who=step.who(step.by))
    step.move_dice(step.by, ruleset.starting_pool - price - draft.pool, "draft", event)
    step.emit(event)


def enter_play(step: Step) -> None:
    draft, needed = step.character, step.game.ruleset.starting_traits
    if needed and len(draft.traits) not in needed:
        raise NotAllowed(
            _(
                "A character enters play with {needed} Traits, and {name} has {number}. "
                "Edit the draft first.",
                needed=either(needed),
                name=draft.name,
                number=len(draft.traits),
            )
        )
    if draft.hearing and draft.hearing.noted:
        raise NotAllowed(
            _("Lists for {name} are still hidden. Reveal them first, behind More.", name=draft.name)
        )
    character = draft.but(draft=False, suggestions=(), hearing=None)
    step.save_character(step.by, character)
    step.emit(CharacterChanged(change="entered", player=step.by, character=character))


def check_trait_count(count: int) -> None:
    refusal = N_("A character has {limit} Traits at most. Drop one first.")
    check_limit(count, limits.TRAITS, refusal)


def check_trait_bonus(bonus: int) -> None:
    check_range(bonus, 0, limits.TRAIT_BONUS, N_("A Bonus can be {least} to {most}, not {value}."))


def is_https(address: str) -> bool:
    return _HTTPS_ADDRESS.fullmatch(address) is not None


def without_signature(address: str) -> str:
    """A link to a Discord upload expires with its signature. Discord renews one that has none."""
    if not (upload := _DISCORD_UPLOAD.fullmatch(address)):
        return address
    file, query = upload.groups()
    kept = [part for part in query.split("&") if part.partition("=")[0] not in _SIGNATURE]
    return f"{file}?{'&'.join(kept)}" if kept else file


def _written_portrait(typed: str, by: int, was: Line | None) -> Line | None:
    address = without_signature(typed.strip().removeprefix("<").removesuffix(">"))
    portrait = Line.maybe(address, by, was)
    if portrait and portrait.text and not is_https(portrait.text):
        raise BadText(_("A portrait address is a link to an image, and begins with https://"))
    return portrait


def words_used(character: Character) -> int:
    """The length of a Story in words, not counting the character's name."""
    story = character.story.text if character.story else ""
    name = rf"(?<!\w){re.escape(character.name.text)}(['’]s)?(?!\w)"
    told = re.sub(name, " ", story, flags=re.IGNORECASE) if character.name.text else story
    return sum(any(letter.isalnum() for letter in word) for word in told.split())


def _check_story_words(character: Character) -> None:
    if character.story_words is not None and words_used(character) > character.story_words:
        raise BadText(
            _(
                "This Story can have {limit:,} words, not counting the name, and it has "
                "{number:,}. "
                "It grows with each session.",
                limit=character.story_words,
                number=words_used(character),
            )
        )


def still_draft(character: Character) -> Character:
    if not character.draft:
        raise OutOfDate(
            _("{character} has entered play, and is no longer a draft.", character=character.name)
        )
    return character


def written_by(game: Game, player: int, traits: Iterable[Trait]) -> list[Trait]:
    selves = game.selves(player)
    return [trait for trait in traits if trait.name.by in selves]


def credited(name: Name, earlier: Iterable[Trait]) -> Name:
    """Words that are only copied, or given other punctuation, stay their first author's."""
    source = next((t.name for t in earlier if same_words(t.name.text, name.text)), name)
    return name.but(by=source.by)


def _written_traits(step: Step, written: TraitList) -> list[Trait]:
    """The draft's Traits once its owner has rewritten their own. Suggested ones stay."""
    check_trait_count(len(written))
    draft = step.character
    own = written_by(step.game, step.by, draft.traits)
    taken = [trait for trait in draft.traits if trait not in own]
    known, traits = [*own, *taken, *draft.suggestions], []
    for typed, bonus in written:
        name = Name.write(typed, step.by)
        check_trait_bonus(bonus)
        if was := next((t for t in known if same_words(t.name.text, name.text)), None):
            known.remove(was)
            traits.append(was.but(name=credited(name, [was]), bonus=bonus))
        else:
            traits.append(Trait(id=step.new_id(), name=name, bonus=bonus))
    for trait in taken:
        if find(traits, trait.id) is None:
            traits.insert(draft.traits.index(trait), trait)
    return traits
