"""Forms as plain data, and the forms themselves."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.trait_lines import write_trait_lines
from bot.ui.card import MOST_OPTIONS, Option
from bot.ui.controls import Control, does
from rules.model import limits
from rules.model.base import find
from rules.model.names import label
from rules.model.refusals import OutOfDate
from rules.model.rulesets import RuleSet
from rules.model.state import Character, Collection, Conflict, Nemesis, Result, share_of
from rules.model.text import Text
from rules.model.words import listed, n_dice

LONGEST_FIELD = 4000
LONGEST_TITLE = 45
NO_TRAIT = "0"


@dataclass(frozen=True)
class Field:
    """A text box, or a menu if it has options."""

    name: str
    label: str
    limit: int = limits.NAME
    value: str = ""
    hint: str = ""
    required: bool = False
    options: tuple[Option, ...] = ()


@dataclass(frozen=True)
class Form:
    title: str
    control: Control
    fields: tuple[Field, ...]

    def filled(self, values: Mapping[str, str]) -> "Form":
        names = {field.name for field in self.fields}
        if any(
            value and not value.isdecimal() and name not in names for name, value in values.items()
        ):
            raise OutOfDate(
                "That form has changed, and no longer has a place for all that you typed."
            )
        fields = (
            replace(field, value=values.get(field.name, field.value)) for field in self.fields
        )
        return replace(self, fields=tuple(fields))


def declare_form(character: Character, free_dice: int) -> Form:
    most = min(free_dice, limits.GAMBLE)
    gambles = tuple(Option(f"Gamble {dice}", dice) for dice in range(most + 1))
    gamble = Field(
        "gamble",
        "Dice to gamble",
        hint=f"You have {n_dice(free_dice)}. You can change this after the others answer.",
        options=gambles,
    )
    fields = (*_intention_fields(character, None), *([gamble] if most else []))
    return Form("New conflict", does("declare"), fields)


def revise_form(character: Character, conflict: Conflict) -> Form:
    control = does("revise", conflict.id, conflict.revision)
    return Form("Revise: this clears the votes", control, _intention_fields(character, conflict))


def offer_form(conflict: Conflict, player: int) -> Form:
    earlier = next((offer.terms for offer in conflict.offers if offer.terms.by == player), None)
    hint = "A smaller prize or a worse failure. If the roller takes it, you lend a die."
    terms = Field("terms", "I will lend a die if…", limits.REMARK, _text(earlier), hint, True)
    return Form("Bargain", does("offer", conflict.id, conflict.revision), (terms,))


def narrate_form(result: Result) -> Form:
    hint = "It is posted in the channel, and kept for the chronicle."
    text = Field("text", "What happens?", limits.NARRATION, _text(result.narration), hint, True)
    return Form(
        f"Narrate: {result.roll.who.name}"[:LONGEST_TITLE], does("narrate", result.id), (text,)
    )


def create_form(ruleset: RuleSet) -> Form:
    return Form("Create a character", does("create"), _character_fields(ruleset, None))


def edit_form(ruleset: RuleSet, character: Character) -> Form:
    hint = "A link to an image, beginning with https://"
    portrait = Field("portrait", "Portrait address", limits.LINE, _text(character.portrait), hint)
    fields = (*_character_fields(ruleset, character), portrait)
    return Form("Edit your character", does("edit", character.id), fields)


def suggest_form(character: int) -> Form:
    hint = "Something that you like in their Story: a skill, a friend, a horse."
    trait = Field("name", "Trait", hint=hint, required=True)
    return Form("Suggest a Trait", does("suggest", character), (trait,))


def nemesis_form(title: str, control: Control, name: str, about: str) -> Form:
    return Form(
        title,
        control,
        (
            Field(
                "name", "Name", value=name, hint="An enemy who keeps coming back.", required=True
            ),
            Field("about", "Who or what is it?", limits.LINE, about),
        ),
    )


def pledge_form(nemesis: Nemesis, player: int, free_dice: int) -> Form:
    collection = nemesis.collection or Collection(id=0)
    own = share_of(collection.pledges, player)
    most = min(free_dice + own, nemesis.bonus - collection.total + own)
    hint = f"0 to {most}. This replaces your earlier pledge, and 0 takes it back."
    dice = Field("dice", "Dice to pledge", 10, str(own or ""), hint, True)
    return Form("Pledge", does("pledge", nemesis.id, collection.id), (dice,))


def heirs_form(forebear: Nemesis) -> Form:
    hint = f"1 to {forebear.bonus - 1}. The second heir takes the rest of the +{forebear.bonus}."
    half = str((forebear.bonus + 1) // 2)
    return Form(
        "Name heirs",
        does("heirs", forebear.id),
        (
            Field("first", "First heir", required=True),
            Field("first_bonus", "First heir’s Bonus", 10, half, hint, True),
            Field("second", "Second heir", required=True),
        ),
    )


def _intention_fields(character: Character, conflict: Conflict | None) -> tuple[Field, ...]:
    want, avoid = (conflict.want, conflict.avoid) if conflict else (None, None)
    named = find(character.traits, conflict.trait) if conflict else None
    traits = [Option(label(trait, trait.bonus), trait.id) for trait in character.traits]
    trait = Field(
        "trait",
        "Trait",
        value=str(named.id) if named else "",
        hint="One whose link is obvious. It adds its Bonus in dice.",
        options=(*traits, Option("No Trait", NO_TRAIT))[:MOST_OPTIONS],
    )
    return (
        Field(
            "want",
            "What do you want?",
            limits.LINE,
            _text(want),
            "Leave it empty if you said it aloud.",
        ),
        Field("avoid", "What do you want to avoid?", limits.LINE, _text(avoid)),
        *([trait] if traits else []),
    )


def _character_fields(ruleset: RuleSet, character: Character | None) -> tuple[Field, ...]:
    words = character.story_words if character else ruleset.story_words
    length = (
        f"{words} words at most, not counting the name."
        if words
        else "What you could tell in a minute."
    )
    count = listed(ruleset.starting_traits, "or") if ruleset.starting_traits else "Any number"
    traits = Field(
        "traits",
        "Traits, one a line",
        LONGEST_FIELD,
        write_trait_lines(character.traits) if character else "",
        f"{count}, such as “Driven by love +3”. Or wait for the others to suggest some.",
    )
    return (
        Field("name", "Name", value=character.name.text if character else "", required=True),
        Field(
            "story", "Story", limits.STORY, _text(character.story if character else None), length
        ),
        *([traits] if character is None or character.draft else []),
    )


def _text(text: Text | None) -> str:
    return text.text if text else ""
