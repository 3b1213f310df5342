"""The forms in which a character is written, and a Trait suggested."""

from collections.abc import Iterable
from dataclasses import replace

from bot.cards.character.trait_lines import write_trait_lines
from bot.ui.controls import does
from bot.ui.form import LONGEST_FIELD, LONGEST_TITLE, Field, Form, as_typed
from rules.actions.characters import written_by
from rules.model import limits
from rules.model.phrases import N_, _, either
from rules.model.rulesets import RuleSet
from rules.model.state import Character, Foe, Game, Trait


def create_form(ruleset: RuleSet) -> Form:
    return Form(_("Create a character"), does("create"), _fields(ruleset, None, []))


def edit_form(game: Game, player: int, character: Character) -> Form:
    """The form lists only the player's own Traits, so no edit takes over a friend's words."""
    own = written_by(game, player, character.traits)
    hint = _("A link to an image, beginning with https://")
    # The field takes any length: the limit applies once the link's signature is removed.
    address = as_typed(character.portrait)
    portrait = Field("portrait", _("Portrait address"), LONGEST_FIELD, address, hint)
    fields = (*_fields(game.ruleset, character, own), portrait)
    return Form(_("Edit your character"), does("edit", character.id), fields)


def suggest_form(character: int) -> Form:
    hint = _("Something that you like in their Story: a skill, a friend, a horse.")
    trait = Field("name", _("Trait"), hint=hint, required=True)
    return Form(_("Suggest a Trait"), does("suggest", character), (trait,))


def list_form(draft: Character, listener: int) -> Form:
    earlier = draft.hearing.notes_of(listener) if draft.hearing else []
    hint = _("What you like in the Story. Be specific, and add nothing to it.")
    traits = replace(
        traits_field(earlier, hint, example=_("Sworn to the dead queen")), required=True
    )
    heading = _("A list for {name}", name=draft.name)[:LONGEST_TITLE]
    return Form(heading, does("write_list", draft.id), (traits,))


def _fields(ruleset: RuleSet, character: Character | None, own: list[Trait]) -> tuple[Field, ...]:
    words = character.story_words if character else ruleset.story_words
    length = (
        _("{limit} words at most, not counting the name.", limit=words)
        if words
        else _("What you could tell in a minute.")
    )
    how_many = (
        N_("{needed}, such as “Driven by love +3”. Or wait for the others to suggest some.")
        if ruleset.starting_traits
        else N_("Any number, such as “Driven by love +3”. Or wait for the others to suggest some.")
    )
    hint = _(how_many, needed=either(ruleset.starting_traits or ()))
    if character and len(own) < len(character.traits):
        hint = _("Your own only. Those from the others stay: set or drop them behind More.")
    traits = traits_field(own, hint)
    is_draft = character is None or character.draft
    return (*name_and_story_fields(character, length), *([traits] if is_draft else []))


def name_and_story_fields(character: Character | None, hint: str = "") -> tuple[Field, Field]:
    name, story = (character.name, character.story) if character else (None, None)
    return (
        Field("name", _("Name"), value=as_typed(name), required=True),
        Field("story", _("Story"), limits.STORY, as_typed(story), hint, has_lines=True),
    )


def traits_field(traits: Iterable[Trait | Foe], hint: str = "", example: str = "") -> Field:
    box = Field("traits", _("Traits, one a line"), LONGEST_FIELD, write_trait_lines(traits), hint)
    return replace(box, example=example, has_lines=True)
