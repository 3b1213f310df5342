"""What an undo puts back, for the question before it and the line after it."""

from collections.abc import Iterator, Sequence

from bot.cards.character.announcements import change_to_traits
from bot.cards.names import player_name, pool_lines
from bot.cards.nemesis.announcements import changes_to_nemeses
from bot.cards.refusal import question_card
from bot.ui.card import Button, Card, lines
from bot.ui.controls import does
from bot.ui.markup import escape
from rules.model.base import find
from rules.model.events import Entry
from rules.model.phrases import _
from rules.model.state import Game, PoolMove


def undo_question(now: Game, undone: Game, undoing: Entry) -> Card:
    latest = now.undoable[-1]
    moves = [move for _event, moved in undoing.with_moves() for move in moved]
    tellings = (
        "📖 " + _("What {player} told of it leaves the story.", player=player_name(now, teller))
        for teller in tellers_undone(now, undone)
    )
    return question_card(
        _("Undo {player}’s last step?", player=player_name(now, latest.by)),
        lines(what_undo_changes(now, undone, moves), *tellings) or _("That step changed nothing."),
        Button(_("Undo"), does("undo_theirs", latest.step), "danger"),
    )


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
