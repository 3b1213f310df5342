"""Call a Nemesis: the private menu that shows who would be paid what."""

from bot.cards.live import PrivateCardOf, Terms, agreeing_to
from bot.ui.card import MOST_OPTIONS, Card, Option, Tone, controls, lines, menu
from bot.ui.controls import does
from bot.ui.markup import small
from rules.actions.nemeses import payout
from rules.model.names import label
from rules.model.phrases import N_, _, joined
from rules.model.state import Game, Nemesis
from rules.store import Table


class CallMenu(PrivateCardOf[list[Nemesis]]):
    kind = "calling"
    label = N_("Call a Nemesis")

    def _find(self, game: Game) -> list[Nemesis]:
        at_large = (nemesis for nemesis in game.nemeses if nemesis.encounter is None)
        return sorted(at_large, key=likeliest_first)

    def _draw(self, table: Table, at_large: list[Nemesis]) -> Card:
        if not at_large:
            return Card(_("No Nemesis is at large. Name one on your Sheet."))
        shown = at_large[:MOST_OPTIONS]
        options = (Option(label(n, n.bonus), n.id, _pays(table.game, n)) for n in shown)
        return Card(
            head=lines(
                "### 👁️ " + _("Call a Nemesis"),
                _("Narrate one into the scene, and it pays its Bonus in dice."),
            ),
            foot=small(_("`/poolaris nemesis call` has the others.")) if at_large != shown else "",
            controls=controls(menu(_("Choose a Nemesis"), does("call"), options)),
            tone=Tone.DUSK,
        )

    def _terms(self, game: Game, at_large: list[Nemesis]) -> Terms:
        shown = ((n.id, n.name.text, *payout(game, n).items()) for n in at_large[:MOST_OPTIONS])
        return agreeing_to(tuple(shown), "call")


def likeliest_first(nemesis: Nemesis) -> tuple[int, ...]:
    return -(nemesis.last_session or 0), -nemesis.bonus, -nemesis.id


def _pays(game: Game, nemesis: Nemesis) -> str:
    characters = ((game.character_of(p), dice) for p, dice in payout(game, nemesis).items())
    paid = [f"{character.name} +{dice}" for character, dice in characters if character]
    return _("Pays {dice}", dice=joined(paid, ", ")) if paid else _("Nobody is here to be paid")
