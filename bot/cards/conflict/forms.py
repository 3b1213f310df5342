"""The forms of a conflict: declaring, revising and bargaining."""

from bot.cards.conflict.intention import DUES
from bot.cards.rewriting import rewriting
from bot.ui.card import MOST_OPTIONS, Option
from bot.ui.controls import does
from bot.ui.form import Field, Form
from rules.actions.step import Step
from rules.model import limits
from rules.model.base import find
from rules.model.names import label
from rules.model.phrases import _, ngettext
from rules.model.refusals import NotAllowed
from rules.model.state import Conflict, Game, RollRequest

_NO_TRAIT = "0"
DUE_BY_NUMBER = dict(enumerate(DUES, start=1))
"""A menu's values are numbers, so that a refusal never hands one back as typed text."""


def declare_form(step: Step, request: RollRequest | None = None) -> Form:
    free_dice = step.game.free_dice(step.by)
    most = min(free_dice, limits.GAMBLE)
    gamble = Field(
        "gamble",
        ngettext("Gamble, from your {count} die", "Gamble, from your {count} dice", free_dice),
        options=tuple(Option(_("Gamble {dice}", dice=dice), dice) for dice in range(most + 1)),
        example=_("More dice, a better chance"),
    )
    fields = (*_intention_fields(step, request), *([gamble] if most else []))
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


def revise_form(step: Step, conflict: Conflict) -> Form:
    control = does("revise", conflict.id, conflict.revision)
    return Form(_("Revise: this clears the votes"), control, _intention_fields(step, conflict))


def offer_form(conflict: Conflict, player: int) -> Form:
    earlier = next((offer for offer in conflict.offers if offer.terms.by == player), None)
    hint = (
        _("This takes back the die that you lend, until the roller takes your offer.")
        if player in conflict.voted("lend")
        else _("A smaller prize or a worse failure. If the roller takes it, you lend a die.")
    )
    typed, due = (earlier.terms.text, earlier.due) if earlier else ("", "either")
    fields = (
        Field("terms", _("I will lend a die if…"), limits.REMARK, typed, hint, True),
        Field(
            "due",
            _("When does that happen?"),
            value=next(str(number) for number, each in DUE_BY_NUMBER.items() if each == due),
            options=tuple(Option(_(DUES[each]), number) for number, each in DUE_BY_NUMBER.items()),
            required=True,
        ),
    )
    return Form(_("Bargain"), does("offer", conflict.id, conflict.revision), fields)


def _intention_fields(step: Step, conflict: Conflict | RollRequest | None) -> tuple[Field, ...]:
    character = step.character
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
    wanting = Field("want", _("What do you want?"), limits.LINE, example=_("Or just say it aloud"))
    avoiding = Field("avoid", _("What do you want to avoid?"), limits.LINE)
    return (
        rewriting(wanting, want, step.game, step.by),
        rewriting(avoiding, avoid, step.game, step.by),
        *([trait] if traits else []),
    )
