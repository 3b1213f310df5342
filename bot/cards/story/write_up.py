"""Write it up: what one will remember of a session, and the results that are still to tell."""

from bot.cards.result.questions import result_option
from bot.cards.rewriting import rewriting
from bot.chronicle.recall import tellables_in
from bot.ui.card import Button, Card, controls, lines, menu, row, when
from bot.ui.controls import does
from bot.ui.form import Field, Form, as_typed
from bot.ui.markup import escape, small
from rules.model import limits
from rules.model.events import Entry
from rules.model.phrases import _, ngettext
from rules.model.state import Game, Result
from rules.model.text import Name, Narration
from rules.store import Table

_LISTED = 5


def write_up_form(
    game: Game, player: int, session: int, title: Name | None, own: Narration | None
) -> Form:
    hint = _("Your own words open the recap and the chapter. Empty it to remove them.")
    question = _("What will you remember?")
    fields = (
        Field("summary", question, limits.NARRATION, as_typed(own), hint, has_lines=True),
        rewriting(Field("title", _("Title")), title, game, player),
    )
    return Form(
        _("Write up session {session}", session=session), does("edit_write_up", session), fields
    )


def written_up_card(session: int, table: Table, entries: list[Entry]) -> Card:
    game = table.game
    every = [each for each in tellables_in(entries) if each.session == session]
    untold = [each for each in every if isinstance(each, Result) and each.is_untold]
    options = [
        result_option(game, each) for each in (*untold, *(e for e in every if e not in untold))
    ]
    count = ngettext(
        "**{count} result is untold:**", "**{count} results are untold:**", len(untold)
    )
    named = (escape(option.label) for option in options[: min(len(untold), _LISTED)])
    return Card(
        head="📜 " + _("Session {session} is written up.", session=session),
        body=(lines(count, small(lines(*named))) if untold else _("Every result is told."),),
        controls=controls(
            menu(_("Narrate or note one"), does("past_result"), options),
            row(
                when(
                    session == game.session and game.tally.rolls and not game.ended,
                    Button(_("End session"), does("ask_end"), "primary"),
                )
            ),
        ),
    )
