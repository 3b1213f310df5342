"""Call a Nemesis: the private menu that shows who would be paid what."""

from bot.cards import buttons
from bot.cards.live import PrivateCardOf, Terms, agreeing_to
from bot.ui.card import MOST_OPTIONS, Button, Card, Option, Tone, controls, lines, menu, rows
from bot.ui.controls import does
from bot.ui.markup import small
from rules.actions.nemeses import payout
from rules.model.names import label
from rules.model.phrases import N_, _, listed, ngettext
from rules.model.rulesets import ADVISED_POOL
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
                _("Bring an enemy into the scene, and those who share it gain dice."),
            ),
            foot=small(_("`/poolaris nemesis call` has the others.")) if at_large != shown else "",
            controls=controls(menu(_("Choose a Nemesis"), does("call"), options)),
            tone=Tone.DUSK,
        )

    def _terms(self, game: Game, at_large: list[Nemesis]) -> Terms:
        shown = ((n.id, n.name.text, *payout(game, n).items()) for n in at_large[:MOST_OPTIONS])
        yield agreeing_to(tuple(shown), "call")


def likeliest_first(nemesis: Nemesis) -> tuple[int, ...]:
    return -(nemesis.last_session or 0), -nemesis.bonus, -nemesis.id


def _pays(game: Game, nemesis: Nemesis) -> str:
    characters = ((game.character_of(p), dice) for p, dice in payout(game, nemesis).items())
    paid = [f"{character.name} +{dice}" for character, dice in characters if character]
    return _("Pays {dice}", dice=listed(paid)) if paid else _("Nobody is here to be paid")


def is_low_on_dice(game: Game, player: int) -> bool:
    character = game.character_of(player)
    if not game.has_nemeses or character is None or character.draft or game.door_of(player):
        return False
    return character.pool < ADVISED_POOL


def way_to_more_dice(game: Game, player: int) -> Card:
    character = game.character_of(player)
    name_one = Button(_("Name a Nemesis"), does("name_nemesis", character.id if character else 0))
    is_paid = any(player in payout(game, n) for n in game.nemeses if n.encounter is None)
    return Card(
        low_on_dice(game.pool_of(player)),
        controls=rows(buttons.call_nemesis(game) if is_paid else name_one),
        tone=Tone.DUSK,
    )


def low_on_dice(pool: int) -> str:
    return ngettext(
        "You have {count} die. To get more, call a **Nemesis**: an enemy who pays you dice when "
        "it appears.",
        "You have {count} dice. To get more, call a **Nemesis**: an enemy who pays you dice when "
        "it appears.",
        pool,
    )
