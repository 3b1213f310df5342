"""The forms of a conflict: declaring, revising and bargaining."""

from bot.ui.card import MOST_OPTIONS, Option
from bot.ui.controls import does
from bot.ui.form import Field, Form, as_typed
from rules.model import limits
from rules.model.base import find
from rules.model.names import label
from rules.model.phrases import _, ngettext
from rules.model.refusals import NotAllowed
from rules.model.state import Character, Conflict, Game, RollRequest

_NO_TRAIT = "0"


def declare_form(character: Character, free_dice: int, request: RollRequest | None = None) -> Form:
    most = min(free_dice, limits.GAMBLE)
    gamble = Field(
        "gamble",
        ngettext("Gamble, from your {count} die", "Gamble, from your {count} dice", free_dice),
        options=tuple(Option(_("Gamble {dice}", dice=dice), dice) for dice in range(most + 1)),
        example=_("More dice, a better chance"),
    )
    fields = (*_intention_fields(character, request), *([gamble] if most else []))
    return Form(
        _("New conflict"), does("answer_call", request.id) if request else does("declare"), fields
    )


def call_on_form(game: Game) -> Form:
    """What New conflict opens for a GM, who has no roll of their own."""
    rollers = tuple(
        Option(str(player.character.name), player.id, str(player.name))
        for player in game.players
        if player.character
    )
    if not rollers:
        raise NotAllowed(_("Nobody has a character yet, so there is nobody to call on."))
    fields = (
        Field("player", _("Who rolls?"), options=rollers, required=True),
        Field("want", _("What is at stake?"), limits.LINE, example=_("Or just say it aloud")),
    )
    return Form(_("A call for a roll"), does("call_on"), fields)


def revise_form(character: Character, conflict: Conflict) -> Form:
    control = does("revise", conflict.id, conflict.revision)
    return Form(_("Revise: this clears the votes"), control, _intention_fields(character, conflict))


def offer_form(conflict: Conflict, player: int) -> Form:
    earlier = next((offer.terms for offer in conflict.offers if offer.terms.by == player), None)
    hint = _("A smaller prize or a worse failure. If the roller takes it, you lend a die.")
    terms = Field("terms", _("I will lend a die if…"), limits.REMARK, as_typed(earlier), hint, True)
    return Form(_("Bargain"), does("offer", conflict.id, conflict.revision), (terms,))


def _intention_fields(
    character: Character, conflict: Conflict | RollRequest | None
) -> tuple[Field, ...]:
    want, avoid = (conflict.want, conflict.avoid) if conflict else (None, None)
    named = find(character.traits, conflict.trait) if isinstance(conflict, Conflict) else None
    traits = [Option(label(trait, trait.bonus), trait.id) for trait in character.traits]
    trait = Field(
        "trait",
        _("Trait"),
        value=str(named.id) if named else "",
        example=_("One that obviously helps"),
        options=(*traits, Option(_("No Trait"), _NO_TRAIT))[:MOST_OPTIONS],
    )
    aloud = _("Or just say it aloud")
    return (
        Field("want", _("What do you want?"), limits.LINE, as_typed(want), example=aloud),
        Field("avoid", _("What do you want to avoid?"), limits.LINE, as_typed(avoid)),
        *([trait] if traits else []),
    )
