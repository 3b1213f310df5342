"""What is asked in private, so that no telling is lost or lands in the wrong place."""

from collections.abc import Iterable

from bot.cards import buttons
from bot.cards.nemesis.moment import MOMENTS
from bot.cards.refusal import question_card
from bot.cards.result.card import outcome_label
from bot.ui.card import Button, Card, Option, Tone, controls, line, lines, menu, row
from bot.ui.controls import digest, does
from bot.ui.form import as_typed
from bot.ui.markdown import glimpse
from bot.ui.markup import escape, small
from bot.ui.prose import as_prose
from rules.model.phrases import N_, _, joined, listed
from rules.model.state import Game, Moment, Result


def result_option(game: Game, result: Result | Moment) -> Option:
    state = (
        N_("Told by {player}")
        if result.narration
        else N_("Untold, and {player}’s to tell")
        if game.seated(result.narrator) and isinstance(result, Result)
        else N_("Untold")
    )
    facts = [
        _(state, player=game.name_of(result.narrator)),
        _("session {session}", session=result.session) if result.session != game.session else None,
        result.thread.name if result.thread else None,
    ]
    want = result.roll.want if isinstance(result, Result) else None
    return Option(joined([name_of(result), want], " · "), result.id, joined(facts, " · "))


def name_of(result: Result | Moment) -> str:
    if isinstance(result, Moment):
        return joined([_(MOMENTS[result.change]), listed(foe.name for foe in result.foes)], " · ")
    return joined([outcome_label(result.roll), result.roll.who.name], " · ")


def which_result(game: Game, kept: int, text: str, tellable: Iterable[Result | Moment]) -> Card:
    options = (result_option(game, result) for result in tellable)
    return Card(
        head="### " + _("Which result is this for?"),
        body=(glimpse(text),),
        foot=small(_("What you wrote is kept for a day.")),
        controls=controls(
            menu(_("Choose a result"), does("tell", kept), options),
            row(buttons.cancel()),
        ),
    )


def replace_or_add(kept: int, text: str, result: Result | Moment) -> Card:
    this = (kept, result.id, mark_of(result))
    return question_card(
        _("You have told this already"),
        lines(
            escape(name_of(result)),
            glimpse(result.narration),
            _("And now you write:"),
            glimpse(text),
        ),
        Button(_("Replace"), does("retell", *this, "replace"), "danger"),
        Button(_("Add to it"), does("retell", *this, "add"), "primary"),
    )


def mark_of(result: Result | Moment) -> str:
    return digest(as_typed(result.narration))


def post_used_card(result: Result | Moment) -> Card:
    return line("📖 " + _("Your post now tells this: {result}", result=escape(name_of(result))))


def removed_card(result: Result | Moment) -> Card:
    return Card(
        _("**Your narration is removed.** This is what it said:"),
        (as_prose(result.narration),),
        tone=Tone.ASH,
    )


def pass_on_question(game: Game, result: Result, player: int) -> Card:
    heirs = (
        Option(str(p.name), p.id, _("away") if p.away else "")
        for p in game.players
        if p.id != player
    )
    return Card(
        _("Who is to tell {name}’s roll?", name=escape(result.roll.who.name)),
        controls=controls(menu(_("Pass it on to…"), does("pass_on", result.id), heirs)),
    )
