"""What an undo puts back, for the question before it and the line after it."""

from collections.abc import Iterator, Sequence

from bot.cards.character.announcements import change_to_traits
from bot.cards.names import player_name, pool_lines
from bot.cards.nemesis.announcements import changes_to_nemeses
from bot.cards.refusal import question_card
from bot.ui.card import Button, Card, Tone, lines, rows
from bot.ui.controls import does
from bot.ui.markup import escape, small
from rules.actions.mistakes import CorrectTrait
from rules.model.base import find
from rules.model.events import Entry
from rules.model.phrases import _
from rules.model.state import Game, PoolMove


def undo_question(
    now: Game, undone: Game, undoing: Entry, player: int, correction: CorrectTrait | None
) -> Card:
    latest = now.undoable[-1]
    tellings = (
        "📖 " + _("What {player} told of it leaves the story.", player=player_name(now, teller))
        for teller in tellers_undone(now, undone)
    )
    if undone.session != now.session:
        question = _("Undo the end of session {session}?", session=undone.session)
    elif latest.by == player:
        question = _("Undo this step of yours?")
    else:
        question = _("Undo {player}’s last step?", player=player_name(now, latest.by))
    moves = [move for _event, moved in undoing.with_moves() for move in moved]
    changes = lines(what_undo_changes(now, undone, moves), *tellings)
    return question_card(
        question,
        lines(
            changes or _("That step changed nothing."),
            small(_("Whatever has been written since stays.")) if latest.by == player else None,
            _offering(correction) if correction else None,
        ),
        Button(_("Undo"), does("surely_undo", latest.step), "danger"),
        *([_correct(correction)] if correction else []),
    )


def in_the_way_card(game: Game, correction: CorrectTrait | None) -> Card:
    """The refusal for a player whose own step is no longer the latest."""
    in_the_way = _(
        "A later step of {player}’s is in the way, and Undo takes back only the latest. "
        "{player} or the host can undo that one first.",
        player=player_name(game, game.undoable[-1].by),
    )
    if correction is None:
        adjust = _("Or correct a Pool or a Nemesis’s Bonus with `/poolaris game adjust`.")
        return Card(lines(in_the_way, adjust), tone=Tone.ASH)
    return Card(
        lines(in_the_way, _offering(correction)), controls=rows(_correct(correction)), tone=Tone.ASH
    )


def _offering(correction: CorrectTrait) -> str:
    change = correction.change
    trait = change.after or change.before
    return _(
        "Or press **Correct mine**: it takes back only {name}’s change to “{trait}”, dice and all.",
        name=escape(change.who.name),
        trait=escape(trait.name if trait else ""),
    )


def _correct(correction: CorrectTrait) -> Button:
    return Button(_("Correct mine"), does("correct_trait", correction.step), "primary")


def tellers_undone(before: Game, after: Game) -> list[int]:
    undone = (m for m in after.moments if m.is_undone and m not in before.moments)
    return [moment.narration.by for moment in undone if moment.narration]


def what_undo_changes(before: Game, after: Game, moves: Sequence[PoolMove]) -> str:
    same_session = after.session == before.session
    return lines(
        None if same_session else _("Session {session} goes on.", session=after.session),
        change_to_traits(before, after),
        *_suggestions_gone(before, after),
        *(changes_to_nemeses(before, after) if same_session else ()),
        pool_lines(moves),
    )


def _suggestions_gone(before: Game, after: Game) -> Iterator[str]:
    kept = [suggestion for draft in after.characters for suggestion in draft.suggestions]
    for suggestion in (each for draft in before.characters for each in draft.suggestions):
        if not find(kept, suggestion.id):
            yield _("No longer suggested: {trait}", trait=escape(suggestion.name))
