"""A Nemesis's entrance, defeat, escape or end, which anyone may tell, at once or later."""

from bot.cards import buttons
from bot.cards.lasting import LastingCard
from bot.cards.live import Terms, agreeing_to
from bot.cards.names import nemesis_name, player_name, pool_lines
from bot.ui.card import Button, Card, Tone, lines, paragraphs, rows, when
from bot.ui.controls import does
from bot.ui.markup import escape, small
from bot.ui.prose import as_prose
from rules.model.base import find
from rules.model.phrases import N_, _, joined, listed
from rules.model.state import Game, Moment, MomentName, PoolMove
from rules.store import Table

MOMENTS: dict[MomentName, str] = {
    "called": N_("⚔️ Entrance"),
    "defeated": N_("🏳️ Defeat"),
    "escaped": N_("💨 Escape"),
    "crossed_off": N_("⚰️ End"),
    "inherited": N_("👁️ Heirs’ rise"),
}


class MomentCard(LastingCard[Moment]):
    kind = "moment"
    label = N_("A Nemesis")

    def _find(self, game: Game) -> Moment | None:
        return find(game.moments, self.number)

    def _draw(self, table: Table, moment: Moment) -> Card:
        told = moment.narration
        is_stock = told is not None and told.is_stock
        head = lines(headline(moment), small(pool_lines(_in_all(moment.moves))))
        facts = [
            _("session {session}", session=moment.session) if moment.is_told_late else None,
            _("told by {player}", player=player_name(table.game, told.by)) if told else None,
        ]
        teller = small(joined(facts, " · "))
        button = Button(
            _("Edit") if told and not is_stock else _("Narrate"), does("narrate", moment.id)
        )
        is_a_turn = moment.change in ("called", "defeated") and not table.game.ended
        onward = (buttons.new_conflict(), buttons.new_scene(table.game, moment.id)) * is_a_turn
        return Card(
            head=lines(undone_line(moment) if moment.is_undone else head, teller),
            body=paragraphs(as_prose(told) if told and not moment.from_post else None),
            controls=rows(when(told, button)) if moment.is_undone else rows(button, *onward),
            tone=Tone.DUSK if told or moment.ally else None,
        )

    def _terms(self, game: Game, moment: Moment) -> Terms:
        yield agreeing_to((moment.change, *(foe.id for foe in moment.foes)), "narrate")


def _in_all(moves: tuple[PoolMove, ...]) -> list[PoolMove]:
    """One net Pool change for each character, since a team-up may pay one twice."""
    totals: dict[int, PoolMove] = {}
    for move in moves:
        totals[move.who.character] = totals.get(move.who.character, move).but(after=move.after)
    return list(totals.values())


def undone_line(moment: Moment) -> str:
    return small(joined([f"↩️ {nemesis_name(moment.foes[-1])}", _("This was undone.")], " · "))


def headline(moment: Moment) -> str:
    name, bonus = nemesis_name(moment.foes[-1]), moment.foes[-1].bonus
    match moment.change:
        case "called" if moment.ally:
            return lines(
                "### ⚔️ " + _("{ally} and {name}, together", ally=escape(moment.ally), name=name),
                _("Two Nemeses at once: make it a grand scene."),
            )
        case "called":
            return "⚔️ " + _("**{name} appears.**", name=name)
        case "defeated" if moment.victor is None:
            template = N_(
                "**{name} is defeated** by the party, and plots revenge. It will be back at "
                "+{bonus}."
            )
            return _(template, name=name, bonus=bonus)
        case "defeated":
            template = N_(
                "**{name} is defeated** by {victor}, and plots revenge. It will be back at "
                "+{bonus}."
            )
            return _(template, name=name, victor=escape(moment.victor), bonus=bonus)
        case "escaped":
            return _("**{name} escapes.** Unchanged, for now.", name=name)
        case "crossed_off":
            return "⚰️ " + _(
                "**{name} is crossed off.** Its +{bonus} is paid, for good.", name=name, bonus=bonus
            )
        case "inherited":
            return _("**Two heirs rise:** {names}.", names=listed(map(nemesis_name, moment.foes)))
