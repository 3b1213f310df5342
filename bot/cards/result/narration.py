"""A narration, under its character's name and portrait."""

from bot.cards.character.parts import portrait_of
from bot.cards.lasting import LastingCard
from bot.cards.live import Terms
from bot.cards.names import player_name
from bot.cards.result.card import ResultCard, outcome_label, terms_of, tone_of
from bot.ui.card import Button, Card, line, lines, paragraphs, rows
from bot.ui.controls import does
from bot.ui.markup import escape, small
from bot.ui.prose import as_prose
from rules.model.base import find
from rules.model.phrases import N_, _, joined
from rules.model.state import Game, Result
from rules.store import Table


class NarrationCard(LastingCard[Result]):
    kind = "narration"
    label = N_("A narration")
    is_essential = True

    def _find(self, game: Game) -> Result | None:
        result = find(game.results, self.number)
        told = result and not result.from_post and result.narration
        return result if told and not told.is_stock else None

    def _draw(self, table: Table, result: Result) -> Card:
        roll, teller = result.roll, player_name(table.game, result.narrator)
        facts = joined([outcome_label(roll), _("told by {player}", player=teller)], " · ")
        cut = small(_("This Monologue was cut short. {player} may rewrite it.", player=teller))
        character = find(table.game.characters, roll.who.character)
        late = _its_roll(result) if result.is_told_late else None
        return Card(
            head=lines(f"**{escape(roll.who.name)}**", small(facts)),
            body=paragraphs(late, cut if result.is_withheld else as_prose(result.narration)),
            links=((late, ResultCard(result.id)),) if late else (),
            controls=rows(Button(_("Edit"), does("narrate", result.id))),
            tone=tone_of(roll),
            portrait=portrait_of(table, result.roller, (character or result).portrait),
        )

    def _terms(self, game: Game, result: Result) -> Terms:
        return terms_of(result)

    def _without_subject(self, game: Game) -> Card:
        result = find(game.results, self.number)
        if result and result.from_post:
            return line(small(_("This narration was replaced by a post.")))
        return line(small(_("This narration was removed.")))


def _its_roll(result: Result) -> str:
    """A line that names the roll, since a late narration would seem to be the latest's."""
    earlier = _("An earlier roll, in session {session}", session=result.session)
    return small(joined([earlier, escape(want) if (want := result.roll.want) else None], " · "))
